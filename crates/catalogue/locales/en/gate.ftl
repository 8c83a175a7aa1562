## Classes and modes

class-read = Read
class-sensitive = Read sensitive data
class-change = Change
class-irreversible = Overwrite with no way back
class-execute = Execute
class-external = External services
class-read-covers = Reading, listing and searching in the folder
class-sensitive-covers = Files that may hold passwords or keys
class-change-covers = Creating, editing, moving, replacing and deleting
class-irreversible-covers = Replacing or deleting when no copy can go to the trash
class-execute-covers = Shell commands and Python code
class-external-covers = Web search, pages, image generation and MCP tools

mode-smart = Smart
mode-ask = Always ask
mode-auto = Auto
mode-smart-means = Reads freely, and asks before anything else.
mode-ask-means = Asks before every step, whatever was allowed before.
mode-auto-means = Works on its own in this folder. Blocks still hold, and what reaches further still asks.

outcome-run = runs
outcome-ask = asks
outcome-refuse = refused

choice-once = Allow once
choice-chat = Allow for this chat
choice-always = Always allow
choice-deny = Deny

## Why a call runs, asks or is refused

reason-bad-call = The call is malformed.
reason-fault = Snotra could not judge this call, so it refuses it.
reason-too-wide = { $path } is too wide: your home folder, what lies above it and a whole drive are never offered.
reason-startup = { $path } holds credentials or start-up files, which are never written.
reason-skill = { $path } belongs to a skill, and skills are read-only.
reason-profile = { $path } belongs to Snotra itself.
reason-provider-key = It holds one of your provider keys.
reason-block = Your block “{ $rule }” forbids it.
reason-might-hide = Snotra cannot rule out that this line runs what your block “{ $rule }” forbids.
reason-untrusted = Your stored permissions cannot be verified, so every call asks.
reason-outside = { $path } is outside the open folder.
reason-acts-later = { $path } acts later: an agent or another program obeys it on its own.
reason-local-address = { $host } is on this computer or your local network.
reason-marked = This chat has been given sensitive data, which could travel on.
reason-other-provider = This chat holds sensitive data that { $provider } has not been given yet.
reason-in-use = { $path } is open in another program. What is unsaved there, or this change, would be lost. Close it first.
reason-no-copy = { $path } cannot be kept, so undo could not bring it back.
reason-changed-guarded = { $path } is protected, so each change to it by a command needs your consent.
reason-unsandboxed = It asks to run outside the sandbox.
reason-gap-outside = The sandbox cannot keep this command inside the folder.
reason-gap-hidden = The sandbox cannot hide blocked and sensitive files from this command.
reason-gap-read-only = The sandbox cannot keep skills, git's hooks and blocked files read-only for this command.
reason-gap-network = The sandbox cannot control this command's connections.
reason-gap-processes = The sandbox cannot keep this command away from your other programs.
reason-gap-history = Git's history holds a blocked file, and this command could print it.
reason-mode-runs = The mode “{ $mode }” lets steps of this kind run.
reason-mode-asks = The mode “{ $mode }” asks before steps of this kind.
reason-sensitive = { $path } may hold passwords or keys.
reason-sensitive-output = It holds what looks like a password, a private key or a token.
reason-irreversible = No copy of { $path } can go to the trash.
reason-granted = Your grant “{ $rule }” allows it.

## Cards

scope-files = { $count ->
    [one] this file
   *[other] these files
}
scope-tree = everything in { $path }
scope-folder = the whole open folder
scope-line = this exact command
scope-words = commands that start with { $words }
scope-looking = commands that only look (changes ask first)
scope-sandboxed = any command in the sandbox (changes can be undone)
scope-host = connections to { $host }
scope-disclosure = this file as it is now, to { $provider }
scope-tool = the tool { $tool }
scope-either = { $one } or { $other }

card-reveal = Pass this output to the model?
card-reveal-denial = If you deny, the model gets the output without the hidden parts.
card-hand-over = Continue this chat with { $provider }?
card-unknown = No card { $card } is waiting for an answer.
card-bad-choice = This card does not offer “{ $choice }”.
card-bad-scope = This card has no scope number { $scope }.

step-denied = denied
step-stopped = stopped
step-withheld = output withheld: it holds one of your provider keys
step-redacted = passed on without its sensitive parts
step-unplanned = Call { $tool }
step-bad-call = cannot be carried out
step-repeated = denied before, so the turn ends
