## Words that many places use

ui-add = Add
ui-address = Address
ui-back = Back
ui-cancel = Cancel
ui-close = Close
ui-copied = Copied
ui-copy = Copy
ui-for-example = for example { $example }
ui-name = Name
ui-off = Off
ui-remove = Remove
ui-remove-named = Remove: { $name }
ui-save = Save
ui-show-more = Show more
ui-try-again = Try again
ui-working = Working …
ui-control-key = Ctrl+{ $key }
ui-escape-key = Esc
ui-shift-enter-key = Shift+Enter

## The shell around the page

ui-cannot-start = Snotra cannot start
ui-usage-line = Usage: snotra-desktop [FOLDER]
ui-no-display = There is no display for the window. In a terminal, run “snotra”.
ui-bad-request = The window sent a request that Snotra does not understand ({ $name }): { $cause }
ui-unknown-request = The window sent a request that Snotra does not know: { $name }
ui-picker-title = Choose a folder for Snotra
ui-not-recent = { $path } is not among your recent folders. Open it with “Choose a folder”.
ui-link-refused = Only web and e-mail addresses are opened.
ui-link-failed = The browser could not be opened: { $cause }
ui-export-title = Export chat
ui-export-failed = { $path } could not be saved: { $cause }
ui-notification = Snotra is waiting for your answer.

## The first start

ui-welcome-title = Welcome to Snotra
ui-welcome-lead = An AI agent that works on the files in one folder, and only as far as you allow.
ui-choose-folder = Choose a folder
ui-take-tour = Take the tour
ui-tour-needs = The tour uses a practice folder. It needs no account and no internet.
ui-promise-folder = Stays in one folder
ui-promise-folder-means = Your other files are out of reach until you say otherwise.
ui-promise-asks = Asks first
ui-promise-asks-means = You see every change and every command before it happens.
ui-promise-undo = Can be undone
ui-promise-undo-means = One click takes back what it changed in your files.
ui-first-model-title = Choose a model
ui-first-model-lead = The model is the AI that reads and answers. You can switch at any time.
ui-first-model-tour = No model yet? Take the tour
ui-tour-title = A short tour
ui-tour-over = That was the tour
ui-tour-say = Send “{ $message }”
ui-tour-block = Block { $path }
ui-tour-next = Next
ui-tour-skip = Skip

## The sidebar

ui-sidebar = Chats and files
ui-show-sidebar = Show the sidebar
ui-hide-sidebar = Hide the sidebar
ui-resize-sidebar = Width of the sidebar
ui-resize-files = Height of the file list
ui-resize-preview = Width of the preview
ui-switch-folder = Switch folder
ui-recent-folders = Recent folders
ui-new-chat = New chat
ui-search-chats = Search chats
ui-no-chats = Your chats in this folder will be listed here.
ui-no-chat-found = No chat has these words.
ui-chat-asks = asks you
ui-age-today = Today
ui-age-yesterday = Yesterday
ui-age-week = Last 7 days
ui-age-older = Earlier

## Files

ui-files = Files
ui-find-file = Find a file
ui-no-file-found = No file matches.
ui-folder-empty = This folder is empty.
ui-mark-read = Read in this chat
ui-mark-changed = Changed in this chat
ui-mark-guarded = Blocked or sensitive
ui-preview = Preview
ui-close-preview = Close the preview
ui-preview-cut = The preview ends here. The file goes on.
ui-mention = Name this file in your message

## The chat

ui-greeting = What shall we do in { $folder }?
ui-greeting-mode = { $mode }: { $means }
ui-starter-overview = Give me an overview
ui-starter-overview-prompt = Look through this folder and give me a short overview of what is in it.
ui-starter-open = Find open tasks
ui-starter-open-prompt = Find the open tasks and loose ends in this folder, and list them.
ui-starter-tidy = Suggest a tidy-up
ui-starter-tidy-prompt = Suggest how this folder could be tidied up. Change nothing yet.
ui-transcript = Chat
ui-chat-title = Title of the chat
ui-chat-menu = More for this chat
ui-rename = Rename
ui-export = Export as Markdown …
ui-delete-chat = Delete chat
ui-delete-chat-title = Delete this chat?
ui-delete-chat-means = “{ $title }” will be gone for good.
ui-other-chat-asks = Another chat asks you
ui-to-end = Latest
ui-to-card = A card is waiting
ui-status-asks = Snotra asks: { $title }
ui-status-done = The answer is complete.
ui-reasoning = Reasoning
ui-output = Output
ui-queued = Waits for the next step
ui-go-on = Please go on.
ui-edit-message = Edit and send again
ui-edit-means = What followed is kept as a chat of its own.
ui-edit-keeps-files = Your files stay as they are.
ui-code = Code
ui-table = Table
ui-task-done = Done
ui-linked-picture = Picture: { $name }
ui-link-title = Open { $host } in your browser?
ui-link-mail = Write an e-mail?
ui-link-explains = The link leads to this address:
ui-link-open = Open

## The composer

ui-message = Message
ui-message-hint = Ask anything. @ names a file, / a skill
ui-message-queues = Add something for the next step
ui-send = Send
ui-stop = Stop
ui-completions = Suggestions
ui-no-skill-found = No enabled skill matches. Skills are enabled in the settings.
ui-remove-picture = Remove this picture
ui-picture = Attached picture
ui-picture-type = { $name } is not a PNG, JPEG, GIF or WebP picture. Put other files into the folder, and name them with @.
ui-picture-size = { $name } is larger than { $limit } MB.
ui-picture-unreadable = { $name } could not be read.
ui-mode = Mode
ui-usage = Use of context
ui-usage-context = Context
ui-usage-sent = Sent in all
ui-usage-received = Received in all
ui-usage-cost = Cost
ui-usage-means = The context is what the model has in view. When it fills up, Snotra summarises the older part of the chat.
ui-tokens = { $count } tokens
ui-tokens-of = { $count } of { $most } tokens

## Cards

ui-card-scope = If you allow it for longer:
ui-card-provider = This would be sent to { $provider }.
ui-card-uncovered = You have not allowed the marked part.
ui-card-note = Deny and say why
ui-card-note-hint = What should happen instead? Enter denies and sends this.
ui-cards-waiting = { $count } cards are waiting.
ui-cards-allow = Allow all once
ui-cards-deny = Deny all
ui-answered-once = allowed once
ui-answered-chat = allowed for this chat
ui-answered-always = always allowed
ui-answered-deny = denied
ui-diff-more = { $count ->
    [one] Show 1 more line
   *[other] Show { $count } more lines
}
ui-diff-moved = It was moved here from { $from }, unchanged.
ui-diff-none = There are no changed lines to show.

## Changes and undo

ui-files-undone = { $count ->
    [one] 1 change undone
   *[other] { $count } changes undone
}
ui-files-set-aside = { $count ->
    [one] 1 file set aside
   *[other] { $count } files set aside
}
ui-files-brought-back = { $count ->
    [one] 1 file brought back
   *[other] { $count } files brought back
}
ui-more-files = { $count ->
    [one] 1 more file
   *[other] { $count } more files
}
ui-change-created = new
ui-change-moved = moved
ui-change-deleted = deleted
ui-change-set_aside = set aside
ui-change-undone = undone
ui-change-uncovered = no copy
ui-change-by-command = changed while a command ran
ui-undo = Undo
ui-redo = Bring back
ui-undo-file = Undo { $path }
ui-redo-file = Bring back the change to { $path }
ui-conflict-title = Overwrite these files?
ui-conflict-later-title = Undo what came later too?
ui-conflict-later = Undo them too
ui-conflict-yes = Overwrite
ui-conflict-keep = Keep those files
ui-discard = Discard
ui-discard-title = Discard these files?
ui-discard-means = What was set aside will be gone for good.

## Settings

ui-settings = Settings
ui-page-general = General
ui-page-models = Models
ui-page-security = Tools & Security
ui-page-servers = MCP servers
ui-page-skills = Skills
ui-page-services = Web & Images
ui-theme = Appearance
ui-theme-system = System
ui-theme-light = Light
ui-theme-dark = Dark
ui-zoom = Size
ui-language = Language
ui-language-system = System
ui-language-en = English
ui-language-de = Deutsch
ui-settings-file = Settings file
ui-shortcuts = Keyboard
ui-shortcut-new-chat = New chat
ui-shortcut-search-chats = Search chats
ui-shortcut-find-file = Find a file
ui-shortcut-composer = Go to the message field
ui-shortcut-card = Go to the waiting card
ui-shortcut-stop = Stop the answer
ui-shortcut-sidebar = Show or hide the sidebar
ui-shortcut-open-folder = Choose a folder
ui-shortcut-settings = Settings
ui-shortcut-larger = Make everything larger
ui-shortcut-smaller = Make everything smaller
ui-shortcut-usual-size = Go back to the usual size
ui-shortcut-deny = Deny the waiting card
ui-shortcut-line = New line in a message

## Settings › Models

ui-model = Model
ui-manage-models = Set up models …
ui-search-models = Search models
ui-finding-models = Looking for models …
ui-no-model-found = No model was found.
ui-look-again = Look again
ui-models-lead = New chats use { $model }.
ui-models-local = On this computer
ui-models-none-local = No model is running here. If you start Ollama, LM Studio or llama-server, Snotra finds it.
ui-models-services = Online services
ui-local-provider = { $name }, on this computer
ui-provider-local = Runs at { $address }
ui-provider-remote = What the model reads goes to { $host }
ui-provider-problem = has a problem
ui-provider-needs-key = needs a key
ui-model-count = { $count ->
    [one] 1 model
   *[other] { $count } models
}
ui-model-use = Use
ui-model-in-use = In use
ui-pull = Download { $name }
ui-pull-means = It has no model yet that can work with files. The download takes a few gigabytes.
ui-other-server = Another server
ui-other-server-means = OpenRouter, vLLM, your company's gateway
ui-key = API key
ui-key-optional = API key, if it needs one
ui-key-means = You get a key in your account at { $name }. It is stored on this computer and sent nowhere else.
ui-key-keeps = Leave empty to keep a stored key
ui-save-key = Save key
ui-keys = Stored keys
ui-keys-in-keyring = They lie in your system's keyring.
ui-keys-in-files = This computer has no keyring, so they lie in files that only you can read.
ui-no-keys = No key is stored.
ui-key-goes-to = Is sent only to { $address }
ui-key-from-environment = Comes from the environment, and is sent only to { $address }
ui-working-style = How models work
ui-reasoning-level = Reasoning
ui-reasoning-level-means = More is more careful, but slower and dearer.
ui-reasoning-own = Default
ui-reasoning-low = Low
ui-reasoning-medium = Medium
ui-reasoning-high = High
ui-step-limit = Steps before Snotra checks in
ui-step-limit-means = After so many steps in a row, it asks whether to go on. 0 never asks.

## Settings › Tools & Security

ui-security-lead = For the folder “{ $folder }”
ui-rows-title = What the agent may do
ui-rows-means = As it stands in the mode “{ $mode }”. Open a row to block or allow something.
ui-class-available = Available to the model
ui-block-count = { $count ->
    [one] 1 block
   *[other] { $count } blocks
}
ui-grant-count = { $count ->
    [one] 1 grant
   *[other] { $count } grants
}
ui-rule-block = blocked
ui-rule-grant = allowed
ui-rule-kind = Block or allow
ui-rule-reach = Where it holds
ui-rule-here = in this folder
ui-rule-everywhere = in every folder
ui-add-block = Block
ui-add-grant = Allow
ui-subject-path = Files, such as private/** or *.xlsx
ui-subject-command = A command, such as git push
ui-subject-host = A host, such as example.com
ui-tool-read_file = Read files
ui-tool-list = List folders
ui-tool-search = Search in files
ui-tool-write_file = Write files
ui-tool-edit_file = Edit files
ui-tool-move_file = Move files
ui-tool-delete_file = Delete files
ui-tool-shell = Run commands
ui-tool-python = Run Python
ui-tool-job = Follow running commands
ui-tool-web_search = Search the web
ui-tool-fetch_url = Fetch pages
ui-tool-generate_image = Generate images
ui-tool-load_skill = Load skills
ui-tool-read_more = Read on in long results
ui-tool-find_tools = Find tools of MCP servers
ui-service-compat = Other
ui-default-mode = Mode of new chats
ui-chat-grants = Allowed for this chat
ui-no-chat-grants = Nothing yet. What you allow for this chat is listed here, and can be taken back.
ui-trial = Try the rules
ui-trial-means = See what would happen. Nothing is done.
ui-trial-kind = What to try
ui-trial-read = Read the file
ui-trial-write = Write the file
ui-trial-run = Run the command
ui-trial-fetch = Fetch the page
ui-sensitive = Sensitive files
ui-sensitive-means = Keys, .env files and lists of passwords count as sensitive.
ui-sensitive-own = Your own patterns, for every folder
ui-sandbox = Sandbox
ui-sandbox-means = It keeps commands inside this folder, and has them ask before they go online.
ui-sandbox-on = Run commands in the sandbox
ui-sandbox-is-off = It is off. Commands can reach your other files and the network.
ui-sandbox-limited = limited
ui-sandbox-extras = What else commands get
ui-sandbox-no-extras = No further paths or variables
ui-sandbox-paths = Paths that they may read
ui-sandbox-variables = Variables that they inherit
ui-doctor = This computer
ui-doctor-means = Whether all that protects you works here
ui-doctor-faults = { $count ->
    [0] all is well
    [one] 1 finding
   *[other] { $count } findings
}
ui-log = Decisions
ui-log-means = The latest steps in this folder, each with the rule that decided it.
ui-log-rule = rule: { $rule }
ui-log-run = ran
ui-log-ask = asked
ui-log-refuse = refused
ui-no-decisions = Nothing has been decided in this folder yet.
ui-reset-title = Reset all permissions
ui-reset-means = Removes every block, grant, pattern and MCP server, in every folder.
ui-reset = Reset …

## Settings › MCP servers

ui-servers-lead = An MCP server gives the model further tools, such as your calendar or a database.
ui-no-servers = You have not added a server yet.
ui-add-server = Add a server
ui-server-import = Paste a configuration
ui-server-import-means = The “mcpServers” block from a server's instructions
ui-server-from-folder = From this folder
ui-server-from-folder-means = The servers, skills and hooks that it has for another agent, as in .mcp.json
ui-take-over = Take over
ui-server-block = Configuration
ui-server-local = A program on this computer
ui-server-local-means = It runs in the sandbox, and can read the folder but not change it
ui-server-remote = A server on the network
ui-server-remote-means = By its address, with a key or a sign-in
ui-server-program = Program
ui-server-arguments = Arguments, one a line
ui-server-variables = Variables
ui-server-secrets = Secret variables
ui-server-read = Paths to read
ui-server-write = Paths to write
ui-server-hosts = Hosts to connect to
ui-server-headers = Secret headers, if it needs any
ui-server-client = OAuth client ID, if it needs one
ui-pair-malformed = Each line needs a name, then “{ $separator }”, then a value.
ui-tool-count = { $count ->
    [one] 1 tool
   *[other] { $count } tools
}
ui-test-server = Test the connection
ui-server-connected = It works (protocol { $revision }).
ui-server-needs-sign-in = This server wants you to sign in.
ui-server-refuses-header = This server does not accept your header, or wants you to sign in.
ui-sign-in = Sign in
ui-remove-server-title = Remove “{ $name }”?
ui-remove-server-means = Its tools and its stored secrets are removed with it.

## Settings › Skills

ui-skills-lead = A skill is a set of instructions for one kind of task. Enable those that this folder should use.
ui-no-skills = No skill was found. Skills lie in .agents/skills/NAME/SKILL.md, in this folder or in your home folder.
ui-skill-unusable = cannot be used

## Settings › Web & Images

ui-services-lead = The model gets these tools once they are set up. A card shows what would be sent.
ui-service-search = Web search
ui-service-search-means = Finds pages on the web.
ui-service-images = Image generation
ui-service-images-means = Makes pictures and saves them in the folder.
ui-replace-key-title = Replace the key “{ $name }”?
ui-replace-key-means = Chat models and images share this key. The stored one, for { $address }, will be gone.
ui-replace-key = Replace
ui-service-ready = set up
ui-service-lacks-key = needs a key
ui-usual-one = Leave empty for the usual one
