## A rule in words

rule-path = files matching { $pattern }
rule-file = the file { $path }
rule-line = the command { $line }
rule-tool = tool { $tool }
rule-everywhere = { $rule }, in every folder
rule-in-folder = { $rule }, in { $folder }
rule-lifts-outside = outside the folder
rule-lifts-local = a local address
rule-lifts-marked = even with sensitive data in the chat
rule-lifts-unsandboxed = outside the sandbox, with all your files and any host
rule-lifts-gap = where the sandbox cannot keep every promise

bad-rule-empty = A rule must name a class, a tool, a path, a command or a host.
bad-rule-glob = “{ $pattern }” is not a path pattern: { $cause }.
bad-rule-negated = “{ $pattern }” starts with “!”, but rules have no exceptions.
bad-rule-outside = “{ $pattern }” is outside the folder. Such a path is granted on its card.
bad-rule-command = “{ $command }” is not the plain words of one command, such as “git push”.
bad-rule-host = “{ $host }” is not a host. Write it like “example.com”, “*.example.com” or “localhost:5432”.
bad-rule-mismatch = A rule like this would never apply to the class “{ $class }”. Leave the class out.
bad-rule-ungrantable = The class “{ $class }” cannot be granted for good: it either runs anyway or asks every time.
bad-rule-card-only = Only a card can make a rule of this form.
bad-rule-tool = There is no tool “{ $tool }”. The tools are: { $tools }.
bad-rule-id = There is no rule “{ $id }” of this kind.
bad-pattern-unknown = “{ $pattern }” is not one of your patterns for sensitive files.
bad-variable = “{ $name }” is not the name of an environment variable.
bad-sandbox-path = Commands cannot be given { $path }. { $cause }
bad-rule-subjects = A rule names a path, a command or a host, not several of them.
bad-rule-never = A rule like this would never apply to the tool { $tool }.
bad-sandbox-path-missing = It does not exist.
bad-variable-unset = The variable { $name } is not set, so it cannot be passed on.
bad-variable-key = { $name } holds a provider key, and those never enter a command.

## Confirming a loosening

confirm-title = Snotra: loosen protection?
confirm-intro = Snotra is asked to protect you less:
confirm-outro = Allow this only if you have just asked for it yourself.
confirm-allow = Allow
confirm-deny = Deny
confirm-prompt = Type “yes” to allow it:
confirm-yes = yes
confirm-declined = That was not confirmed, so nothing has changed.
confirm-nobody = This needs your confirmation, but there is neither a terminal nor a system dialog. Run it in a terminal, or on Linux install zenity.
confirm-busy = Another confirmation is still open. Answer that one first.
confirm-too-long = This is too long to be shown whole, so it cannot be confirmed.

loosen-chat-mode = Switch this chat to “{ $mode }”. { $means }
loosen-folder-mode = Start every chat in { $folder } in “{ $mode }”. { $means }
loosen-grant = Allow without asking, from now on: { $rule }
loosen-unblock = Remove the block: { $rule }
loosen-not-sensitive = No longer treat files matching { $pattern } as sensitive.
loosen-sandbox-off = Turn the sandbox off for { $folder }. Commands can then read and change your other files, sensitive ones too, reach your other programs and connect to any host unasked, blocked or not. Undo does not cover that.
loosen-sandbox-path = Let commands in { $folder } read { $path }.
loosen-sandbox-variable = Give commands in { $folder } your variable { $name }.
loosen-skill = Enable the skill at { $path } for { $folder }. The model can then read that folder.
loosen-skill-writable = Disable the skill at { $path } for { $folder }. Its files are then no longer read-only.
loosen-server-local = Set up the MCP server “{ $name }”, which runs: { $command }
loosen-server-remote = Set up the MCP server “{ $name }” at { $url }
loosen-server-client = It signs in as the client { $id }
loosen-server-variables = It gets the variables: { $list }
loosen-server-read = It may also read: { $list }
loosen-server-write = It may write: { $list }
loosen-server-hosts = It may connect to: { $list }
loosen-server-secrets = It gets your secrets: { $list }
loosen-server-variable = Give “{ $name }” the value of your environment variable { $variable }.
loosen-key-address = Send your key “{ $name }” to { $address }.
confirm-intro-replace = Snotra is asked to replace something that you have set up:
replace-key = Replace your key “{ $name }” for { $address }. The stored one will be gone.
replace-address = Move “{ $name }” from { $old } to { $new }. Earlier chats stay with the old address.
replace-server = Replace your MCP server “{ $name }”. Its present settings and secrets give way to the new ones.
replace-unconfirmed = “{ $name }” is set up already. { $cause } On the command line, --yes replaces it unasked.
loosen-unsandboxed = Run this once outside the sandbox, where it can read and change your other files, sensitive ones too, reach your other programs and connect to any host, blocked or not: { $command }
loosen-reset = Reset all permissions: every block, grant, sensitive pattern, folder setting and MCP server is removed, and so are the servers' secrets.

## The profile

profile-no-home = Snotra cannot find your home folder. Set HOME.
profile-io = Snotra cannot use { $path }: { $cause }
profile-unstorable = This cannot be stored: { $cause }
profile-newer = { $path } was written by a newer Snotra (format { $version }). Please upgrade.
profile-changed-meanwhile = The permissions changed while you were confirming. Please try again.
trust-locked = The system keyring is locked or out of reach, so your stored permissions cannot be verified. Until it is back, blocks hold, grants rest and every call asks. Nothing has been reset.
trust-broken = Your stored permissions cannot be trusted: { $cause }. Readable blocks still hold, grants are void and every call asks. To recover, run “snotra permissions reset”, or reset them in Settings › Tools & Security.
trust-cause-signature = { $path } was changed outside Snotra
trust-cause-missing = { $path } is missing
trust-cause-key = their signing key is missing
trust-cause-unreadable = { $path } cannot be read ({ $cause })

key-locked = The system keyring is locked or out of reach ({ $cause }). Unlock it and try again; nothing has been changed.
key-other-address = Your key “{ $name }” belongs to { $known } and is not sent to { $address }. To send it there, run “snotra key move { $name } { $address }”.
key-no-address = Your key “{ $name }” has not been confirmed for { $address }. To send it there, run “snotra key move { $name } { $address }”.
key-empty = The key is empty.
key-unknown = There is no stored key “{ $name }”.
key-bad-name = Snotra uses no key “{ $name }”. The names are: { $names }. For a server of your own, give its address too.
key-needs-address = The key “{ $name }” needs the address to which it may be sent.
key-not-alone = That is more than a key. Give it alone, on one line, without a name or quotes.

## The six rows

row-off = off
row-why-every-time = Asks every time.
row-why-grants = Asks, unless a grant covers it.
row-note-scripts = A block on a command cannot see inside a script.
row-note-history = Git's history holds files that this block names. So it is closed to scripts, and git commands that could print it ask.
row-note-real = That leads to { $pattern }, which is blocked too.
row-why-sensitive = Asks for each file, and names who would get it.

folder-none = No folder is open.
chat-not-open = The chat { $chat } is not open.
