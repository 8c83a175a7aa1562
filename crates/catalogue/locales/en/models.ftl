## A model gave no answer

model-unreachable = Cannot reach the model server at { $server }. Check that it is running and that the address is right.
model-key-refused = { $server } needs a key, or does not accept this one. Store one with `snotra key`.
model-key-malformed = The key for { $server } holds a character that no key has. Store it again with `snotra key`.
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

model-name-malformed = “{ $name }” names no model. Write PROVIDER/NAME, where PROVIDER is openai, anthropic, gemini, ollama or compat.
