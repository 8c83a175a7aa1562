## Opening a folder

folder-missing = The folder { $path } does not exist. Check the spelling, or create it first.
folder-is-a-file = { $path } is not a folder. Open the folder that contains the file.
folder-is-home = { $path } is your home folder or contains it, so Snotra would reach all your files. Open the folder of one project instead.
folder-is-root = { $path } is the root of a drive, so Snotra would reach everything on it. Open the folder of one project instead.
folder-unreadable = The folder { $path } cannot be opened: { $cause }
