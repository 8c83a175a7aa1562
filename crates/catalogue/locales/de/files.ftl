## Opening a folder

folder-missing = Den Ordner { $path } gibt es nicht. Prüfe die Schreibweise oder lege ihn zuerst an.
folder-is-a-file = { $path } ist kein Ordner. Öffne den Ordner, in dem die Datei liegt.
folder-is-home = { $path } ist dein persönlicher Ordner oder enthält ihn; Snotra käme so an alle deine Dateien. Öffne stattdessen den Ordner eines Projekts.
folder-is-root = { $path } ist die Wurzel eines Laufwerks; Snotra käme so an alles darauf. Öffne stattdessen den Ordner eines Projekts.
folder-unreadable = Der Ordner { $path } lässt sich nicht öffnen: { $cause }
