## Planning

planning = Planning
planning-means = The model looks, changes nothing, and proposes a plan.
planning-on = Planning: the model looks, changes nothing, and proposes a plan.
planning-off = Planning is off. The chat works in its mode again.
plan-title = The plan
plan-accept = Carry it out
plan-decline = Decline
plan-edit-and-accept = Edit it, then carry it out
plan-explain = Say what should be different
plan-accepted = accepted
plan-edited = edited and accepted
reason-planning = The chat is planning, so nothing may be changed.
command-while-planning = The chat is planning: the command can read the folder, but not change it.
slash-plan = Plan first and change nothing; again to stop planning
help--plan = Plan first: change nothing until you have accepted the plan
ui-tool-propose_plan = Propose a plan

## Questions and the list of steps

question-title = Question: { $question }
question-heading = A question for you
question-answer = Answer
question-skip = Skip
question-in-chat = Answer in the chat
question-prompt = Your answer:
question-hint = Type your answer, then Return
question-hint-options = Type a number or an answer of your own, then Return
reason-question = This waits for your answer, in every mode.
step-declined = declined
todo-title = Steps: { $done } of { $count } done
ui-tool-ask_user = Ask you a question
ui-tool-todo = Keep a list of steps

## Helpers

helper-title = Helper: { $task }
helper-title-named = Helper { $name }: { $task }
helper-task = Its task
helper-asks = Asked by “{ $helper }”
helper-unfinished = ended without an answer
helper-keeps-model = The helper { $name } uses this chat's model. It asks for “{ $model }”, which is no PROVIDER/NAME of this chat's provider.
helper-too-many = there are { $limit } helpers already.
helper-open-header = its header has no closing line of three dashes.
ui-tool-delegate = Give work to helpers

## Memory

memory-title = Remember: { $text }
memory-for-folder = For every later chat in this folder
memory-for-everywhere = For every later chat, in every folder
memory-here = This folder
memory-everywhere = Everywhere
memory-none = Nothing is remembered. Tell the model what it should remember.
memory-saved = Remembered.
memory-removed = Forgotten.
memory-empty = A memory needs a text.
memory-too-long = A memory may have { $limit } characters, and this has { $count }. Make it shorter.
memory-full = There are { $limit } memories here already. Remove one in the settings or with “snotra memory”.
memory-holds-secret = This holds what looks like a key or a token, and is not remembered.
memory-unknown = There is no memory { $id } here. “snotra memory” lists them.
memory-left-out = The memories were not given to the model. { $why }
reason-memory = A memory acts on later chats, so it asks in every mode.
reason-marked-memory = This chat holds sensitive data, so nothing of it is remembered. You can add a memory yourself.
recall-title = Search earlier chats for { $words }
ui-tool-remember = Remember things
ui-tool-recall = Search earlier chats
help-memory = List or change what later chats are told
help-memory-list = List the memories that hold in the folder
help-memory-add = Add a memory
help-memory-add--everywhere = For every folder
help-memory-add--text = What to remember
help-memory-edit = Give a memory another text
help-memory-edit--id = Its number in the list
help-memory-edit--text = The new text
help-memory-remove = Forget a memory
help-memory-remove--id = Its number in the list

## Hooks

hook-before = Before a call of { $tools }
hook-before-any = Before each call
hook-after = After a call of { $tools }
hook-after-any = After each call
hook-end = At the end of each turn
loosen-hook = { $when } in { $folder }, this runs in the sandbox without asking: { $command }
loosen-hook-scripts = It runs these scripts as they are now: { $list }
loosen-unhook = This hook no longer checks the calls in { $folder }: { $command }
reason-hook = You have confirmed this hook.
reason-hook-changed = A script of this hook has changed since you confirmed it. Confirm it again in the settings or with “snotra hook confirm”.
reason-hook-refused = One of your hooks has refused it.
step-by-hook = refused by a hook: { $said }

## Running and setting up hooks

hook-title = Hook: { $command }
hook-asks = A hook asks whether this call may go on: { $why }
hook-objects = A hook tells the model: { $said }
hook-gave-up = A hook has kept this turn going { $count } times and still objects, so the turn ends here.
hook-bad-json = its output is no valid JSON
hook-bad-pattern = “{ $pattern }” is neither names of tools nor a regular expression.
hook-bad-command = A hook needs a command line of up to { $limit } bytes. Put a longer one into a script.
hook-bad-timeout = A hook may run for 1 to { $limit } seconds.
hook-other-event = Snotra runs Claude Code's PreToolUse, PostToolUse and Stop.
hook-no-command = Only commands can be hooks.
hook-unknown = This folder has no hook { $id }. “snotra hook” lists them.
hook-none = This folder has no hooks.
hook-changed = its script has changed
hook-added = Hook set up: { $command }
hook-confirmed = The hook is confirmed.
hook-removed = The hook is removed.
found-hook-left-out = Among the hooks in { $file }, one for { $event } is not run. { $why }
help-hook = List, add or remove the folder's hooks
help-hook-list = List the hooks in the order in which they run
help-hook-add = Add a hook, once you have confirmed it
help-hook-add--when = Before a call, after it, or at the end of a turn
help-hook-add--command = The command line, in quotes
help-hook-add--tool = The tools that it runs for, as names or a regular expression
help-hook-add--timeout = How long it may run, if not 60 seconds
help-hook-confirm = Confirm a hook whose script has changed
help-hook-confirm--id = Its id in the list
help-hook-remove = Remove a hook
help-hook-remove--id = Its id in the list

## Jobs

job-running = running
job-done = ended
job-wait = Wait for job { $id }
job-has-ended = Job { $id } has ended: { $title }
job-has-failed = Job { $id } has failed ({ $why }): { $title }
job-stopped = Job { $id } has been stopped.
job-unknown = This chat has no job { $id }.
job-no-output = No output so far.
jobs-none = This chat has no commands in the background.
jobs-usage = /jobs NUMBER shows a job's latest output, and /jobs stop NUMBER stops it.
slash-jobs = List, read or stop the commands in the background

## The window

ui-plan-first = Plan first
ui-plan-edit = Edit
ui-question-own = Your own answer
ui-todo-open = Open
ui-todo-doing = In progress
ui-todo-done = Done
ui-helper-steps = { $count ->
    [one] 1 step
   *[other] { $count } steps
}
ui-jobs = Commands in the background
ui-jobs-running = { $count } running
ui-page-memory = Memory
ui-memory-lead = Each chat is told these things. The model asks you before it adds one.
ui-memory-new = Something to remember
ui-memory-text = What to remember
ui-memory-example = Our letters end with “Kind regards”.
ui-memory-place = Where it holds
ui-memory-edit = Edit
ui-memory-save = Save
ui-memory-forget = Forget
ui-page-hooks = Hooks
ui-hooks-lead = Commands of your own that run in the sandbox before or after the model's calls in this folder. They can refuse a call or tell the model something, but never allow one.
ui-hooks-from-folder = The hooks in .claude/settings.json, together with the folder's skills and MCP servers
ui-hook-new = Add a hook
ui-hook-when = When it runs
ui-hook-event-before = Before a call
ui-hook-event-after = After a call
ui-hook-event-end = At the end of a turn
ui-hook-tools = Tools, if not all
ui-hook-command = Command line
ui-hook-confirm = Confirm
ui-hook-remove = Remove
