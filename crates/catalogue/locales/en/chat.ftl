## Steps that did not run to their end

step-never-ran = never ran
step-cut-short = cut short, perhaps partly done
step-unplanned-write = Write { $path }
step-unplanned-move = Move { $path }
step-unplanned-on = Call { $tool } with { $subject }
chat-interrupted = Snotra was closed before this answer was finished.
ui-chat-interrupted = interrupted
ui-status-stopped = You stopped the answer.
ui-status-failed = The answer failed.
ui-continue = Go on

## Messages and cards that wait

message-already-taken = The model already has this message.
ui-withdraw = Take back
ui-card-below = Another card is below
ui-cards-allow-others = Deny with your reason, allow the others once
ui-answered-waits = waits for its turn
tour-provider = the tour's practice model

## Settings

ui-unsaved-title = Leave without saving?
ui-unsaved-means = What you have typed here will be lost.
ui-edit = Edit
ui-forget-folder = Remove { $name } from this list
row-note-host = For commands only. Fetching a page, searching and MCP tools still ask each time.
trial-new-file = new file.txt
ui-class-tools = It concerns these tools, which go on working otherwise: { $tools }
ui-rule-matches = Matches { $examples }
ui-rule-matches-more = Matches { $examples } and { $count } more
ui-rule-matches-nothing = Matches nothing in this folder now. Check the spelling, and leave out quotation marks.
ui-add-grant-host = Allow for commands
mcp-test-cancelled = The test was cancelled.
ui-server-name-taken = There is a server called “{ $name }” already. Choose another name, or edit that one.
ui-server-secrets-kept = A secret without a value keeps the stored one.
ui-server-failed = does not work
ui-server-not-let-in = needs a sign-in
ui-cancel-test = Cancel the test
model-not-listed = This server has no model “{ $name }”. It offers, among others: { $models }
ui-model-use-anyway = Use it anyway
ui-model-this-chat = For this chat only
ui-model-make-default = Use { $model } for new chats too
ui-remove-provider-title = Remove “{ $name }”?
ui-remove-provider-means = Its address and its stored key are removed. Its chats are kept.
ui-server-own-name = A name for this server, if you like
ui-undo-room = Undo
ui-undo-room-means = Snotra keeps earlier versions of this folder's files, so that you can go back to them.
ui-undo-room-taken = Room taken
ui-undo-room-discard = Discard these earlier versions?
ui-undo-room-discard-all = Discard all
ui-undo-room-discard-all-means = No change in this folder so far can then be undone or brought back. Your files stay as they are now, and what was set aside is kept.
ui-undo-room-discard-means = “{ $summary }” can then be neither undone nor brought back. Your files stay as they are now.
