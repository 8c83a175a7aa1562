//! Page fetches, web search and image generation.
