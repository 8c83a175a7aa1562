## Commands, as steps and on cards

command-run = Run { $command }
command-run-python = Run Python: { $code }
command-sandboxed = It runs in the sandbox: it can read and change this folder, but not your other files, and goes online only where your rules or a further card allow it. Its changes to your files can be undone.
command-claim = The model says (not checked):
command-sandboxed-partly = It runs in a weaker sandbox. Settings › Tools & Security, or “snotra doctor”, says how to get the full one.
command-unsandboxed = It runs outside the sandbox, with your files, logins and network. Snotra's profile and blocked paths stay hidden, and skills read-only.
command-unsandboxed-wholly = It runs outside the sandbox, with your files, logins and network. On this computer, that includes Snotra's profile, blocked paths and skills.
command-no-sandbox = No sandbox works on this computer, so it can do whatever you can. Settings › Tools & Security, or “snotra doctor”, says why.
command-held-by-git =
    { $count ->
        [one] It can read one sensitive file, because git already holds it.
       *[other] It can read { $count } sensitive files, because git already holds them.
    }
command-in-background = It goes on in the background until it is stopped or the chat is closed.
command-in-directory = It starts in { $path }.
command-reads = It may read { $path }.
command-writes = It may read and change { $path }.
command-repository = It may read all of the repository in { $path } and commit to it. Git's hooks and config stay protected.
command-connects = It may connect to port { $port } of this computer.
command-serves = It is reachable at localhost:{ $port }, from this computer only.
command-connect = Connect to { $endpoint }
command-connect-by = This step wants to connect: { $title }
command-registry-file = It does not see the package registry in your { $path }. To give that to this folder's commands: snotra permissions sandbox path add { $path }
command-registry-variable = It does not see the package registry in your { $name }. To give that to this folder's commands: snotra permissions sandbox variable add { $name }

## A command that may only look is about to change something

command-looking-paused = This command is paused just before that change. If you allow it once, it asks again about other files.
command-looking-write = Change { $path }
command-looking-directory = Create the folder { $path }, and files in it
command-looking-date = Change the date of { $path }
command-looking-mode = Change the access rights or attributes of { $path }
command-looking-replace = Replace { $to } with { $from }
command-looking-exchange = Swap { $one } and { $other }
command-looking-link = Give { $from } the further name { $to }
command-looking-git = Change git's records in { $path }, such as commits and branches

## How a command ended

command-not-started = not started
command-exit = exit status { $status }
command-timed-out = stopped after { $seconds } s
command-stopped = stopped
command-stopped-by-rules = stopped because the rules were tightened
command-in-private-home = what it put beside the folder is only in the sandbox
command-stopped-by-mark = stopped because it had connected to a host, and the chat now holds sensitive data
command-stopped-by-planning = stopped because it could change files, and the chat is planning now
command-stopped-by-file = stopped because a file appeared that it must not read

## Jobs

command-job-started = job { $id }
command-job-look = Look at job { $id }
command-job-stop = Stop job { $id }
command-job-ended = Job { $id } ({ $title }) was { $why }.

## snotra exec

exec-no-program = The sandbox has no program “{ $program }”. It must lie in the folder or on your PATH.
exec-failed = The program did not start ({ $cause }).
exec-no-sandbox = No sandbox works on this computer, so nothing was run. “snotra doctor” says why.

## snotra doctor

doctor-sandbox = Sandbox
doctor-namespaces = Linux namespaces and seccomp
doctor-landlock = Landlock and seccomp
doctor-seatbelt = Seatbelt
doctor-sandbox-whole = { $backend }. Commands see the folder and your toolchains, cannot read blocked or sensitive files or change protected ones, and connect only through Snotra.
doctor-sandbox-partly = { $backend }. Commands ask first, in Auto too, wherever this concerns them:
doctor-sandbox-none = None works here. Commands can do whatever you can, so each one asks, in Auto too.
doctor-self-test-failed = The self-test of { $backend } failed: { $cause }
doctor-gap-outside = They can reach files outside the folder.
doctor-gap-hidden = They can read blocked and sensitive files inside the folder.
doctor-gap-read-only = They can change skills, git's hooks and config, and blocked files inside the folder.
doctor-gap-network = They can connect past the proxy.
doctor-gap-processes = They can signal your other programs.
doctor-remedy-apparmor = AppArmor keeps user namespaces from Snotra. Allow them for this one program:
doctor-remedy-sysctl = User namespaces are switched off. Switch them on:
doctor-remedy-kernel = The full sandbox needs Linux 5.12 or newer, and this is { $version }. Update the system.
doctor-remedy-container = Something around Snotra forbids user namespaces, probably a container or another sandbox. Run Snotra outside it, or start the container with:
doctor-remedy-seatbelt = Seatbelt does not start inside another sandbox. Run Snotra from Terminal or the Finder.
doctor-remedy-windows = Snotra has no sandbox for Windows yet. For the full one, run Snotra in WSL 2.
doctor-sandbox-off = The sandbox is switched off for this folder.
doctor-remedy-sandbox-off = Switch it on with “snotra permissions sandbox on”.

doctor-permissions = Permissions
doctor-permissions-signed = Their signature holds.
doctor-permissions-doubted = They cannot be trusted.

doctor-keys = Keys
doctor-keys-unreadable = They cannot be read.
doctor-keys-keyring = They are kept in the system keyring.
doctor-keys-files = There is no system keyring, so they are kept in files in { $path } that only you can read.

doctor-dialog = System dialog
doctor-dialog-there = It can be shown.
doctor-dialog-missing = It cannot be shown here. Loosening a rule then works only in a terminal.
doctor-remedy-dialog = For the window or an editor, run Snotra in a desktop session, and on Linux install zenity.

doctor-trash = Trash
doctor-trash-there = It takes copies of files that are replaced or deleted.
doctor-trash-missing = It cannot take copies, so replacing or deleting a file asks every time, except in Auto.
doctor-remedy-trash = Make sure that your trash is a folder which you can write to (on Linux: ~/.local/share/Trash).

doctor-history = Blocked files
doctor-history-clean = Git's history holds none of them.
doctor-history-holds = Git's history holds these, so it is closed to scripts and many git commands ask: { $paths }
doctor-remedy-history = Remove the files from it with “git filter-repo”.
doctor-remedy-profile = Make room on its disk or give yourself the right to write there, or set SNOTRA_HOME to another place. Then run this again.
doctor-profile = Profile
