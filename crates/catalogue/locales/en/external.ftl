## Adding an MCP server

mcp-bad-name = “{ $name }” cannot be a server's name. Use up to 32 letters, digits, hyphens and single underscores between them.
mcp-bad-timeout = A server's time limit must be at least one second.
mcp-bad-command = A local server needs a program to run.
mcp-bad-variable = “{ $name }” or its value cannot be passed to a program as a variable.
mcp-bad-host = “{ $host }” is not a host. Write it like example.com, *.example.com or example.com:443.
mcp-bad-header = The header “{ $name }” or its value holds characters that HTTP forbids.
mcp-bad-url = “{ $url }” is not an address that begins with https:// or http://.
mcp-url-with-password = The server's address holds a user name or password. Give them in an Authorization header, which is stored with the keys.
mcp-import-too-large = The block is larger than { $limit } MiB.
mcp-import-not-json = The block is not a JSON object: { $cause }.
mcp-import-empty = The block holds no server.
mcp-import-entry = Nothing was imported, because of “{ $name }”: { $cause }
mcp-import-twice = Two servers would be called “{ $name }”. Rename one.
mcp-import-placeholder = Snotra does not fill in { $placeholder }. Put the value in its place.
mcp-import-sse = Snotra does not speak the retired SSE transport. Use the server's streamable HTTP address, which often ends in /mcp.
mcp-import-command-or-url = A server needs either “command” or “url”.
mcp-import-disabled = “{ $name }” is marked as disabled and was left out.
mcp-import-renamed = “{ $old }” is called “{ $new }” here.
mcp-import-ignored = { $name }: “{ $key }” has no meaning in Snotra and was left out.

## Signing in

mcp-browser-signed-in = Snotra is signed in. You can close this tab.
mcp-browser-not-signed-in = Signing in failed. Snotra shows why.
