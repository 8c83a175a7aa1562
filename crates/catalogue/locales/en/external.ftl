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
mcp-import-placeholder = { $placeholder } has no value. Set that variable and try again, or put the value in its place.
mcp-import-sse = Snotra does not speak the retired SSE transport. Use the server's streamable HTTP address, which often ends in /mcp.
mcp-import-command-or-url = A server needs either “command” or “url”.
mcp-import-exists = A server of that name exists. Remove it first, or rename this one.
mcp-bad-path = { $path } cannot be given to a server: { $cause }.
mcp-import-disabled = “{ $name }” is marked as disabled and was left out.
mcp-import-renamed = “{ $old }” is called “{ $new }” here.
mcp-import-ignored = { $name }: “{ $key }” has no meaning in Snotra and was left out.
mcp-import-not-plain = Line { $line } has a comment, curly quotes or a no-break space, which JSON does not allow. Remove the comment, or type the character anew.
mcp-import-secret-in-arguments = { $name } has a secret in its arguments or address, which are stored and listed readably. If the server takes it in a variable or header, add it that way.

## Signing in

mcp-browser-signed-in = Snotra is signed in. You can close this tab.
mcp-browser-not-signed-in = Signing in failed. Snotra shows why.
mcp-sign-in-page = To sign in to “{ $name }”, agree on this page in your browser: { $page }
mcp-sign-in-failed = Signing in failed: { $cause }
mcp-token-refused = You signed in, but “{ $name }” does not accept the token.
mcp-not-remote = “{ $name }” runs on this computer. Only a remote server has a sign-in.

## Starting an MCP server

mcp-unknown = There is no MCP server “{ $name }”.
mcp-unknown-tool = No MCP server has listed a tool “{ $name }”.
mcp-no-secret = No value is stored for the secret “{ $secret }”. Add the server again with one.
mcp-provider-key = The server would get one of the keys that Snotra uses itself, and those go to no other program. Make a key of its own for the server.
mcp-blocked = A block keeps “{ $name }” from being used here.
mcp-path-moved = { $path } has become a link since the server was added. Add the server again with the real path.
mcp-starting = Asking the MCP server “{ $name }” for its tools.
mcp-slow = The MCP server “{ $name }” has not answered yet. The chat goes on without its tools, which join once it does.
mcp-import-secret-placeholder = { $placeholder } would put a secret into arguments or an address, where it is stored readably. Give it to the server under “env” or “headers”.
mcp-start = Start the MCP server “{ $name }”
mcp-not-started = The sandbox cannot fully confine it here, and starting it anyway was not allowed.
mcp-stopped = It was stopped because the rules or the protected files changed.
mcp-connect-by = The MCP server “{ $name }” wants this connection.
mcp-left-out = This chat goes on without the MCP server “{ $name }”. A connection test that succeeds brings it back. { $cause }
mcp-test-failed = The MCP server “{ $name }” does not work. { $cause }
mcp-unreachable = It could not be reached: { $cause }.
mcp-ended = It ended without an answer.
mcp-silent = It did not answer within { $seconds } s.
mcp-last-words = Its last output:
mcp-flood = It sent more than Snotra accepts.
mcp-refused = It refused the request: { $cause }
mcp-garbled = Its answer could not be understood: { $cause }
mcp-needs-sign-in = It wants you to sign in, or does not accept its header. Sign in from the settings or with “snotra mcp sign-in”.

## Calls to MCP servers

mcp-call = Call { $tool } on { $name }
mcp-arguments = Arguments
mcp-send-local = They go to the MCP server “{ $name }” on this computer.
mcp-send-local-hosts = They go to the MCP server “{ $name }” on this computer, which may connect to { $hosts }.
mcp-may-write = It may change { $path }.
mcp-may-read-sensitive = It may read { $path }, which is sensitive.
mcp-find = Look for tools: { $query }
pages-read = Read page { $page } of a long result

## The web

send-to = This goes to { $name } at { $endpoint }.
send-to-unencrypted = This goes to { $name } at { $endpoint }, unencrypted.
fetch-title = Fetch { $url }
fetch-redirect = Follow a redirect to { $url }
fetch-address = Address
fetch-recipient = the web server
fetch-resolved = The name { $host } leads to { $addresses }.
fetch-note = { $count ->
        [one] 1 character
       *[other] { $count } characters
    }
web-search-title = Search the web for “{ $query }”
web-search-query = Query
web-search-note = { $count ->
        [one] 1 result
       *[other] { $count } results
    }
image-title = Generate the picture { $path }
image-prompt = Description
image-saved-as = The picture is saved as { $path }.
service-unknown = “{ $service }” is not one of these services: { $known }.
service-needs-address = { $service } needs the address of your server.
service-needs-model = { $service } needs the name of a model that draws.
service-bad-address = “{ $address }” must begin with https:// or http:// and hold no user name or password.

## Skills

skill-load = Load the skill { $name }
skill-unknown = There is no skill “{ $name }” in .agents/skills or .claude/skills of this folder or of your home folder.
skill-unusable = The skill in { $path } cannot be enabled. { $cause }
skill-shadowed = The skill in { $path } has the same name and comes first.
skill-no-file = Its folder holds no SKILL.md.
skill-too-large = SKILL.md is larger than { $limit } KiB. Move details to other files in its folder.
skill-unreadable = SKILL.md cannot be read: { $cause }.
skill-too-wide = Its folder is a link to your home folder, to the open folder or to something above them.
skill-links-out = SKILL.md is a link that leaves the skill's folder. Link the whole folder instead.
skill-hidden = SKILL.md is blocked, or lies in a sensitive place.
skill-not-text = SKILL.md is not a text file.
skill-no-header = SKILL.md must begin with its name and description between two lines of “---”.
skill-header-too-long = The header of SKILL.md is larger than { $limit } KiB.
skill-bad-yaml = The header of SKILL.md is not valid: { $cause }. A value with a colon in it needs quotes.
skill-lacks = The header of SKILL.md needs a “{ $field }”.
skill-bad-name = “{ $name }” cannot be a skill's name. Use up to 64 lowercase letters and digits, with single hyphens between them.
skill-other-name = SKILL.md says “{ $name }”, but its folder is called “{ $folder }”. They must be the same.
skill-long-description = The description has { $count } characters. The most is { $limit }.

## What a folder holds for other agents

found-intro = This folder is set up for another agent.
found-instructions = The model gets { $file }.
found-commands = Slash commands for the terminal chat: { $names }
found-hooks = Hooks, not run yet: { $count }
found-skills = Skills, not enabled yet: { $names }
found-servers = MCP servers, not set up yet: { $names }
found-offer = To take these over, type /import in the terminal chat, run “snotra import”, or in the window choose Settings › MCP servers › From this folder.

## Slash commands that stand for a message

prompt-holds-secret = it holds what looks like a private key or a token.
prompt-init-about = Have the model write an AGENTS.md for this folder
prompt-init = Look through this folder and write a short AGENTS.md for an agent that is new to it: what is where, the conventions to follow, and for code how to build and test. Include only what you have checked and what could not be guessed. If there is an AGENTS.md, CLAUDE.md or GEMINI.md already, build on it.
prompt-review-about = Have the model review the latest changes
prompt-review = Review what I name below or, if I name nothing, the changes that are not committed; without git, those of this chat. Look for mistakes, gaps and risks, check each against the files, and list them with their places, the gravest first. Change nothing.
