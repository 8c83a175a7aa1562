## Opening a folder

folder-missing = The folder { $path } does not exist. Check the spelling, or create it first.
folder-is-a-file = { $path } is not a folder. Open the folder that contains the file.
folder-is-home = { $path } is your home folder or contains it, so Snotra would reach all your files. Open the folder of one project instead.
folder-is-root = { $path } is the root of a drive, so Snotra would reach everything on it. Open the folder of one project instead.
folder-unreadable = The folder { $path } cannot be opened: { $cause }
folder-gone = The folder { $path } has been moved or removed. Move it back to go on with this chat or to undo it, or open it at its new place.

## The file tools: titles, notes on steps, and facts on cards

file-read = Read { $path }
file-list = List { $path }
file-find = Find { $glob } in { $path }
file-search = Search { $path } for { $pattern }
file-find-folder = Find { $glob } in the folder
file-search-folder = Search the folder for { $pattern }
file-missing = does not exist
file-no-access = no permission to open it
file-nothing-changed = not possible, so nothing was changed
file-create = Create { $path }
file-replace = Replace { $path }
file-edit = Edit { $path }
file-move = Move { $from } to { $to }
file-delete = Delete { $path }
file-copy = Copy { $from } to { $to }
file-move-many = Move { $what }
file-copy-many = Copy { $what }
file-delete-many = Delete { $what }
file-many-mixed = { $count } files and folders
file-directory =
    { $count ->
        [one] { $path }/ (1 file)
       *[other] { $path }/ ({ $count } files)
    }
file-column-from = From
file-column-to = To
file-column-name = Name
file-column-size = Size
file-column-folder = Into the folder
file-column-count = How many
file-size-bytes = { $count } B
file-size-lost = { $size }, not to the trash
file-many-to-trash =
    { $lost ->
        [0] All of it goes to the trash ({ $size }).
       *[other] { $lost } of these cannot go to the trash.
    }
file-more-in = … and { $count } more, which you can still look at in { $path }
file-duplicates = Find duplicates in { $path }
file-duplicates-folder = Find duplicates in the folder
file-duplicates-found =
    { $count ->
        [one] 1 duplicate
       *[other] { $count } duplicates
    }
file-lines =
    { $count ->
        [one] 1 line
       *[other] { $count } lines
    }
file-entries =
    { $count ->
        [one] 1 entry
       *[other] { $count } entries
    }
file-matches =
    { $count ->
        [one] 1 match
       *[other] { $count } matches
    }
file-changed = +{ $added } −{ $removed }
file-files-in-it = Files in this folder: { $count }
file-will-fail = This cannot be done, so nothing would change. The model would be told why, which may quote the file.
file-old-to-trash = A copy of the present file ({ $bytes } bytes) goes to the trash first.
file-old-lost = No copy of the present file ({ $bytes } bytes) can go to the trash.
file-to-trash = It goes to the trash ({ $bytes } bytes).
file-lost = It cannot go to the trash ({ $bytes } bytes).
file-only-link = This is a link. What it points to stays.
file-list-folder = List the folder
file-encoding-guessed = encoding guessed: { $encoding }
file-encoding-lossy = not all of it is valid { $encoding }
file-hard-links =
    { $count ->
        [one] This file has another name (a hard link), and changes there too.
       *[other] This file has { $count } other names (hard links), and changes there too.
    }

## The file tree and previews

browse-outside = { $path } leads out of the open folder.
browse-missing = { $path } is no longer there.
browse-unreadable = { $path } cannot be read: { $cause }
browse-guarded = This file is blocked or may hold credentials, so it has no preview.
browse-no-preview = There is no preview for this kind of file.
browse-encrypted = This file is protected by a password.
browse-damaged = This file is damaged or incomplete.
browse-too-large = This file is too large for a preview.

## Stored chats that are damaged, or have no room

chats-full = The disk that holds { $path } is full, so the chat cannot be stored. Free some space and try again.
chats-repaired =
    The stored chats were damaged, and Snotra has mended them. { $count ->
        [0] No chat could be saved.
        [one] 1 chat was saved, as far as it could be read.
       *[other] { $count } chats were saved, as far as they could be read.
    } The damaged file is kept as { $path }.
doctor-chats = Chats
doctor-chats-sound = The stored chats can be read.
doctor-chats-damaged = { $path } is damaged.
doctor-chats-unreadable = The stored chats cannot be read.
doctor-remedy-chats = Run `snotra chats repair`. It saves what can be read, and keeps the damaged file. Snotra does the same when it meets the damage.
doctor-journal = Undo
doctor-journal-sound = This folder's undo journal can be read.
doctor-journal-unusable = Nothing can be changed or undone in this folder.
help-chats-repair = Mend the stored chats if they are damaged
chat-message-recovered = Snotra ended before this message was answered. The model sees it with your next one.

## The built-in file names

loosen-ordinary = In { $folder }, treat files matching { $pattern } as ordinary, although their names mark them as sensitive. Commands and the model can then read them unasked.
bad-ordinary-unknown = “{ $pattern }” is not one of this folder's patterns for ordinary files.
help-permissions-ordinary = Treat files of this folder as ordinary although their names are sensitive, or no longer
help-permissions-ordinary--pattern = A pattern that reads like a .gitignore line
help-permissions-names = List the file names that Snotra guards on its own
cli-ordinary-patterns = Ordinary despite their names
ui-ordinary = Ordinary despite their names, in this folder
ui-names = Built-in names
ui-names-means = What Snotra guards on its own, and why
names-only = Only:
names-except = Except:
name-tag-sensitive = Sensitive
name-tag-read-only = Never changed
name-tag-auto-run = A change always asks
name-key-directory = Programs keep their keys in these folders.
name-credentials = Settings that usually hold passwords or tokens.
name-private-key = Private keys for SSH, unless a package brought them along.
name-key-store = Private keys and key stores, unless a package brought them along.
name-key-or-keynote = Private keys, unless the file is a Keynote presentation or a package brought it along.
name-password-list = Documents in which people keep their passwords.
name-password-file = The same lists without a file ending.
name-credential-store = The logins of programs in your home folder. They are never changed either.
name-login-script = Your shell or your login runs these.
name-skill = Skills instruct the model.
name-agent-instructions = Agents obey these.
name-tool-settings = Editors and other tools start programs that these name.
name-version-control = Version control runs what these name.
name-settings-link = A link in the place of such a folder brings its settings along.
name-direnv = direnv runs it when you enter the folder.
name-git-head = It can make git take a folder for a repository, and obey its settings.

## Editing a message

edit-files-question =
    { $count ->
        [one] 1 file has been changed from this message on.
       *[other] { $count } files have been changed from this message on.
    }
edit-files-restore = Put the files back too
edit-files-restore-means = Files that you have edited since stay as they are
edit-files-keep = Keep the files as they are
edit-files-keep-means = The model is told, and you can still undo them
chat-edited = These changes were made before the message was edited.
