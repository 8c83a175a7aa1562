## A model gave no answer

model-unreachable = Cannot reach the model server at { $server }. Check that it is running and that the address is right.
model-key-refused = { $server } needs a key, or does not accept this one. Store one in Settings › Models, or with `snotra key`.
model-key-malformed = The key for { $server } holds a character that no key has. Store it again in Settings › Models, or with `snotra key`.
model-header-malformed = A header for { $server } in the settings cannot be sent. Check its name and value.
model-no-credit = The account at { $server } has no credit left, or has reached its spending limit.
model-rate-limited = { $server } limits how much you can ask in a given time. Try again later.
model-unavailable = { $server } is overloaded or has a fault. Try again later.
model-wait-minutes = { $server } asks you to wait { $minutes } minutes. Try again then, or choose another model.
model-wait-hours = { $server } asks you to wait { $hours } hours. Try again then, or choose another model.
model-too-long = The request is too long for this model. Send less, or choose a model with a larger context.
model-no-tools = This model cannot call tools, so it cannot work with your files. Choose another model.
model-not-found = { $server } does not know this model, or has no such API. Check the model's name and the address.
model-redirected = { $server } points to another address. Snotra does not follow, so that your key stays where it belongs. If you trust that address, set it as the provider's.
model-declined = The model or its provider declined to answer.
model-broken-off = The answer from { $server } broke off. Nothing in it was run. Try again.
model-silent = { $server } has stopped answering. Try again.
model-too-large = The answer from { $server } was far too large, so Snotra stopped it. Nothing in it was run.
model-unreadable = The answer from { $server } is not in this provider's format. Check the provider and the address.
model-rejected = { $server } rejected the request.

## Stored chats

chats-unknown = There is no chat { $id }. `snotra chats` lists them.
chats-in-use = Another Snotra is working in this chat. Wait for it, or start a new chat.
chats-newer = { $path } was written by a later version of Snotra. Update Snotra to open it.
chats-file = Cannot open the stored chats in { $path }: { $cause }
chats-database = Cannot read or store the chat: { $cause }

## The settings file

settings-file = Cannot read or write the settings in { $path }: { $cause }
settings-content = { $path }:{ $line }: { $cause }. Correct this line of the settings.
settings-newer = { $path } was written by a later version of Snotra. Update Snotra to use it.

## Choosing a model

model-name-malformed = “{ $name }” names no model. Write PROVIDER/NAME, such as ollama/qwen3:4b. `snotra model list` shows what there is.
model-none = No model is set up yet. Choose one in Settings › Models or by starting `snotra`, or name one with --model PROVIDER/NAME.
model-no-key = There is no key for { $provider }. Store one in Settings › Models or with `snotra key`, or set it in the environment.
model-no-address = “{ $name }” needs an address. Give one in Settings › Models, with --base-url, or as base_url under [providers.{ $name }] in the settings file.
model-server-unknown = There is no provider “{ $name }”. Snotra knows { $presets }. To give a server of your own this name, add --base-url to `snotra model use`.
model-server-not-set-up = Nothing is set up under the name “{ $name }”.
model-server-name-malformed = “{ $name }” cannot be a provider's name, which has up to 48 small letters, digits, - and _.
model-variable-malformed = { $variable } is set, but not to an address that begins with http:// or https://. Nothing was sent.
model-chat-stays = This chat stays with { $address }. To move it to where “{ $name }” is now, choose its model again.
model-chat-elsewhere = This chat was held with { $origin }, which is not set up, so nothing was sent. Name its address with --base-url, or choose a model for this chat.
model-table-unreadable = That is not the list of models that Snotra refreshes its table from: { $cause }
model-table-empty = it names no model of a known provider.
model-table-unreachable = Cannot download the list of models from { $address }: { $cause }
model-daily-quota = Today's quota at { $server } is used up. Try again tomorrow, or choose another model.
model-call-as-text = The model kept writing its call as text, so nothing was run. The server may be set up without tool calls for this model; else choose another model.
settings-no-base-url = “{ $name }” is no provider that Snotra knows, and has no base_url
model-address-malformed = A provider's address looks like http://localhost:8080/v1: it begins with http:// or https:// and holds no user name, password, ? or #.
model-headers-bound = The settings hold headers for the present address of { $provider }, which must not go to another. Change the address in { $file }.
model-pulling = Downloading { $name }
settings-language = The language must be en or de.
settings-reasoning = The reasoning level must be off, low, medium or high.
settings-not-utf8 = the file is in another encoding than UTF-8. Save it as UTF-8

## Chats and messages

chat-other-folder = This chat belongs to the folder { $folder }. Open that folder to go on with it.
chat-damaged = The stored chat { $id } is damaged and cannot be opened.
chat-entry-damaged = One entry of this chat is damaged and was left out.
chat-no-such-message = This chat has no such message of yours to edit.
chat-edit-while-running = Stop the turn before you edit a message.
chat-busy = Stop the turn first, or wait for its end.
context-nothing-to-compact = There is nothing to sum up yet.
chat-before-edit = { $title } (before the edit)
chat-title-empty = A title cannot be empty.
chat-step-interrupted = Snotra ended before this was finished
message-empty = The message is empty.
message-too-long = A message can have { $megabytes } MB at most. Put the text into a file in the folder, and name that.
message-images-too-large = The images of one message can have { $megabytes } MB at most.
message-image-type = Models read PNG, JPEG, GIF and WebP images, but not { $kind }.
message-image-damaged = An image is damaged or too large to read. Nothing was sent.
export-user = You
export-images = { $count ->
    [one] with an image
   *[other] with { $count } images
}

## During a turn

turn-retry = The model's server gave no whole answer ({ $why }). Trying again in { $seconds } s.
turn-call-as-text = The model wrote a call as text, which never runs. It is asked again.
turn-without-images = The model does not take the images in this chat ({ $why }). Going on without them.
turn-too-many-calls = The model asked for { $count } steps at once. None of them ran, and it was told to split them.
turn-step-limit = This turn has taken { $steps } steps. Go on?
turn-cut-off = The model reached its limit for one answer. Ask it to go on.
turn-empty-answer = The model ended the turn without an answer.
turn-not-handed-over = Nothing was sent to { $provider }. Go back to the earlier model, or start a new chat.
turn-fault = The turn ended on a fault in Snotra. What it had finished is stored.
context-trimmed = To make room, the model now sees only the start of some tool results.
context-summarising = The chat is getting too long for the model. Summarising its earlier part…
context-summarised = From here on, the model sees a summary of the earlier part. The whole chat stays stored.
instructions-left-out = { $path } was not given to the model: { $why }
instructions-outside = it is a link that leads out of the folder.
instructions-hidden = it is blocked, or leads to a sensitive file.
instructions-no-text = it is not text.
instructions-cut = The model gets only the first { $kilobytes } kB of { $path }.
