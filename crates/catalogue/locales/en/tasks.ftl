## The inbox

inbox-empty = Nothing waits, and no run has finished.
inbox-notification = It is in Snotra’s inbox.
inbox-unknown-card = No card “{ $card }” waits in the inbox. It may have been answered, or replaced by a newer one.
inbox-changed-since = Something has changed since this was first shown, so your answer did not count. This is how it stands now.
inbox-ended-call = This came up in the middle of a step, which was ended. Your answer counts for its next try.
inbox-interrupted = This run was interrupted. Go on with it?
inbox-interrupted-means = Your answers so far still count, and no step runs a second time.
step-paused = paused for the inbox
chat-paused-for-inbox = The turn paused here for an answer in the inbox.
run-working = At work
run-done = Finished
run-waiting = Waits for you
run-stopped = Stopped
run-limited = Ended at its limit
run-failed = Failed
run-unknown = The inbox has no run “{ $chat }”.
run-unsigned = The record of the run “{ $chat }” is not as Snotra stored it, so the run cannot go on. Dismiss it; its chat and its changes stay.
run-at-work = The run in the chat “{ $chat }” is at work. Wait for it, or stop it first.
run-not-at-work = No run is at work in the chat “{ $chat }”.
cli-run-stopping = The run is being stopped.
ui-run-stop = Stop
run-undo-nothing = Nothing of this run was left to undo.
run-undo-conflict = { $path } has been changed since, so the turn that changed it was not undone. Undo it in the run’s chat, where you can choose what happens to that file.
cli-run-waits = The turn waits for your answer. “snotra inbox” shows this again.
cli-run-ended = The run has ended.
cli-run-dismissed = It has left the inbox. Its chat and its changes stay.
cli-inbox-finished = Keep a run’s changes with “snotra inbox dismiss CHAT”, or take them back with “snotra inbox undo CHAT”.

## Tasks

loosen-task = A task works in { $folder } while nobody watches. It starts: { $when }
loosen-task-message = Its message: { $message }
task-by-hand = By hand
task-every = On the schedule “{ $when }”
task-on-arrival = When files arrive in { $directory }
task-mode = Mode: { $mode }. { $means }
task-grant = Allowed without asking: { $rule }
task-model = Model: { $model }
task-budget = Budget for each run: { $limits }
task-paused = Paused
task-next = Next: { $time }
task-last = Last: { $time } ({ $end })
task-arrived = { $count ->
    [one] This file has arrived:
   *[other] These { $count } files have arrived:
}
task-unknown = There is no task “{ $task }”. “snotra task list” shows them.
task-at-work = This task is at work, and its runs never overlap.
task-waits = This task’s last run waits in the inbox. Answer or dismiss it first.
task-too-long = A task’s message can have { $count } characters. Put longer instructions into a file, and name that.
task-holds-key = The message holds one of your keys, and a task must not store that.
task-bad-schedule = “{ $when }” is no schedule that Snotra understands. Write it like “Friday 17:00”, “weekdays 8:30”, “day 18:00”, “1st 9:00” or “2 hours”.
task-bad-directory = “{ $directory }” is no directory in this folder that Snotra may look into.
task-no-scheduler = The system’s scheduler does not know of this task. It starts only while Snotra’s window is open, or when you run “snotra task due”.
task-scheduler-said = The scheduler said: { $cause }
task-key-in-environment = The key for { $name } comes from a variable, which the system’s scheduler will not have. Store it with “snotra key set { $name }”.
task-proposal-title = Propose a task: { $prompt }
ui-tool-propose_task = Propose a task
cli-task-proposed = To add the proposed task, run this in the folder:
    { $command }
cli-inbox-question = Put your answer at the end: snotra inbox answer { $card } once "…"
cli-no-tasks = There are no tasks. Add one with: snotra task add --every "Friday 17:00" "File the new invoices."
cli-task-added = The task is added. Try it now with “snotra task run { $task }”.
cli-task-next = It is first due on { $time }.
cli-task-paused = The task is paused.
cli-task-resumed = The task is on again.
cli-task-removed = The task is removed. Its chats stay.

## Budgets

budget-thousands-mark = ,
budget-unlimited = no limit
budget-tokens = { $number } tokens
budget-steps = { $count ->
    [one] { $number } step
   *[other] { $number } steps
}
budget-chat = Budget for each chat
budget-task = Budget for each run of a new task
budget-month = Budget for a month
budget-reached-run = This run has reached its budget of { $limit }. Go on for as much again?
budget-reached-chat = This chat has reached its budget of { $limit }. Go on with this turn, for as much again at most?
budget-reached-month = This month’s budget of { $limit } is used up. Go on with this turn, for as much again at most?
budget-no-price = The price of { $model } is unknown, so the cost limit cannot hold for it. Limits on tokens and steps do. You can enter the price in settings.toml.
budget-ended = The turn ended at its budget.
cli-run-budget = The turn reached a budget before its end. Go on with: snotra run --continue "Go on." “snotra budget” shows the budgets in the settings.

## Usage

usage-by-day = Day
usage-by-month = Month
usage-by-model = Model
usage-by-folder = Folder
usage-by-task = Task
usage-cost = Cost
usage-tokens = Tokens
usage-steps = Steps
usage-total = Total
usage-this-month = Used this month
usage-no-task = Chats outside tasks
usage-removed-task = A removed task ({ $task })
usage-cost-at-least = at least { $amount }
usage-cost-unknown = unknown
usage-none = { $count ->
    [one] Nothing was used today.
   *[other] Nothing was used in the last { $count } days.
}

## Help

help--max-cost = The most that it may cost, in US dollars
help--max-tokens = The most tokens that it may send and receive
help--max-steps = The most answers that models may give
help-usage = Show cost and tokens over time, or by model, folder or task
help-usage--by = What to sum up by, if not the day
help-usage--days = How many days to look back, if not 30
help-budget = Show or set the budgets for a chat, a task and a month
help-budget-set = Replace one budget. A limit that is left out is lifted, or for tasks goes back to its default
help-budget-set--period = Which budget
help-run--wait = Let cards wait in the inbox, to be answered later
help-task = Set up work that runs while you are away
help--task = The task’s id
help-task-add = Add a task for this folder, and print its id
help-task-add--every = When it runs, such as "Friday 17:00", "weekdays 8:30" or "2 hours"
help-task-add--on-arrival = Run it when files arrive in this directory
help-task-add--mode = Its mode, if not the folder’s
help-task-add--allow-command = Let it run commands that start with these words
help-task-add--allow-path = Let it change files that match
help-task-add--allow-host = Let its commands connect to this host
help-task-add--prompt = The message that each run begins with
help-task-list = List the tasks of all folders
help-task-run = Run a task now
help-task-pause = Keep a task from starting by itself
help-task-resume = End a task’s pause
help-task-remove = Remove a task
help-task-due = Run the tasks that are due. The system’s scheduler does this for you
help-task-due--profile = The profile, if not the usual one
help-inbox = Show the cards that wait and the runs that have finished, in all folders
help-inbox-answer = Answer a card, and go on with its turn
help-inbox-answer--card = The card’s id
help-inbox-answer--choice = Your answer
help-inbox-answer--text = For the model: why you deny it, or the answer to its question
help-inbox-answer--scope = For chat and always: which of the card’s scopes, if not the first
help-inbox-runs = The same list. With --json it has the runs, not only their cards
help-inbox-stop = Stop a run that is at work
help-inbox-stop--chat = The run’s chat
help-inbox-dismiss = Take a run out of the inbox, and keep its changes
help-inbox-dismiss--chat = The run’s chat
help-inbox-undo = Undo all that a run has changed, and dismiss it
help-inbox-undo--chat = The run’s chat

## The window

ui-page-inbox = Inbox
ui-page-tasks = Tasks
ui-page-usage = Usage & budgets
ui-inbox-lead = What your tasks are waiting for, and what they have done, in all folders.
ui-inbox-count-waiting = { $count ->
    [one] { $count } waits
   *[other] { $count } wait
}
ui-inbox-count-finished = { $count } finished
ui-inbox-group-waiting = Waiting for you
ui-inbox-group-working = At work
ui-inbox-group-finished = Finished
ui-inbox-chat-waits = This chat waits for an answer in the inbox. A message here withdraws its question.
ui-inbox-open = Open the inbox
ui-run-keep = Keep changes
ui-run-undo = Undo changes
ui-run-dismiss = Dismiss
ui-run-end = End this run
ui-run-open = Open the chat
ui-run-file-created = New:
ui-run-file-changed = Changed:
ui-run-file-moved = Moved:
ui-run-file-deleted = Deleted:
ui-run-file-set_aside = Set aside:
ui-run-more-files = The chat lists { $count } more.
ui-tasks-lead = A task runs by itself, also while this window is closed. Whatever it has to ask waits in the inbox.
ui-no-tasks = There are no tasks yet.
ui-task-new = New task in “{ $folder }”
ui-task-prompt = What should Snotra do?
ui-task-prompt-example = File the new invoices, and add them to the workbook.
ui-task-starts = It starts
ui-task-start-every = On a schedule
ui-task-start-arrival = When files arrive
ui-task-start-by_hand = By hand
ui-task-when = Schedule
ui-task-when-example = Friday 17:00
ui-task-when-means = Such as “Friday 17:00”, “weekdays 8:30”, “day 18:00”, “1st 9:00” or “2 hours”.
ui-task-next-times = Next: { $times }
ui-task-directory = The subfolder in which they arrive
ui-task-directory-example = Scans
ui-task-mode = Mode
ui-task-cards-wait = Its questions wait in the inbox.
ui-task-more = Grants, model and budget
ui-task-paths = Files that it may change without asking, one pattern a line
ui-task-commands = Commands that it may run
ui-task-hosts = Hosts that its commands may reach
ui-task-model = Model
ui-task-budget = Budget for each run
ui-task-add = Add task…
ui-task-run = Run now
ui-task-pause = Pause
ui-task-resume = Resume…
ui-task-remove = Remove
ui-task-remove-question = Remove this task?
ui-task-remove-means = Its chats and their changes stay. A run of it that waits is ended.
ui-task-proposed = Snotra proposes a task. Nothing runs unless you add it.
ui-task-review = Review it
ui-task-decline = No, thanks
ui-spending-lead = Snotra’s own count for all folders. Your provider’s bill may differ.
ui-spending-range = Period
ui-spending-days = { $count } days
ui-spending-measure = The chart shows
ui-spending-grouping = Summed up by
ui-spending-chart = Use over time. The table by day has the same figures.
ui-budgets = Budgets
ui-budgets-means = At a limit, Snotra asks before it goes on. A step is one answer of a model.
ui-budget-limit-cost = Cost in US dollars
ui-budget-limit-tokens = Tokens
ui-budget-limit-steps = Steps
ui-budget-share = { $share } of the budget
ui-budget-no-price = Some prices are unknown, so the cost limit cannot hold for everything. A limit on tokens does.
ui-budgets-save = Save budgets
ui-budgets-saved = Saved. They hold from the next turn on.
