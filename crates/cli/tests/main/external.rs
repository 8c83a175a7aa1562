//! Pages, searches, images, MCP servers and skills.
