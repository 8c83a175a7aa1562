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
browse-scanned = This PDF is a scan and has no text to show.
browse-encrypted = This file is protected by a password.
browse-damaged = This file is damaged or incomplete.
browse-too-large = This file is too large for a preview.
