## Opening a folder

folder-missing = Den Ordner { $path } gibt es nicht. Prüfe die Schreibweise oder lege ihn zuerst an.
folder-is-a-file = { $path } ist kein Ordner. Öffne den Ordner, in dem die Datei liegt.
folder-is-home = { $path } ist dein persönlicher Ordner oder enthält ihn; Snotra käme so an alle deine Dateien. Öffne stattdessen den Ordner eines Projekts.
folder-is-root = { $path } ist die Wurzel eines Laufwerks; Snotra käme so an alles darauf. Öffne stattdessen den Ordner eines Projekts.
folder-unreadable = Der Ordner { $path } lässt sich nicht öffnen: { $cause }
folder-gone = Der Ordner { $path } wurde verschoben oder entfernt. Verschiebe ihn zurück, um mit diesem Chat weiterzumachen oder ihn rückgängig zu machen, oder öffne ihn am neuen Ort.

## The file tools: titles, notes on steps, and facts on cards

file-read = { $path } lesen
file-list = { $path } auflisten
file-find = { $glob } in { $path } finden
file-search = { $path } nach { $pattern } durchsuchen
file-create = { $path } anlegen
file-replace = { $path } ersetzen
file-edit = { $path } bearbeiten
file-move = { $from } nach { $to } verschieben
file-delete = { $path } löschen
file-copy = { $from } nach { $to } kopieren
file-move-many = { $what } verschieben
file-copy-many = { $what } kopieren
file-delete-many = { $what } löschen
file-many-mixed = { $count } Dateien und Ordner
file-directory =
    { $count ->
        [one] { $path }/ (1 Datei)
       *[other] { $path }/ ({ $count } Dateien)
    }
file-column-from = Von
file-column-to = Nach
file-column-name = Name
file-column-size = Größe
file-size-bytes = { $count } B
file-size-lost = { $size }, nicht in den Papierkorb
file-many-to-trash =
    { $lost ->
        [0] Alles kommt in den Papierkorb ({ $size }).
        [one] Eines davon kann nicht in den Papierkorb.
       *[other] { $lost } davon können nicht in den Papierkorb.
    }
file-more-in = … und { $count } weitere, die du in { $path } noch ansehen kannst
file-duplicates = Duplikate in { $path } finden
file-duplicates-folder = Duplikate im Ordner finden
file-duplicates-found =
    { $count ->
        [one] 1 Duplikat
       *[other] { $count } Duplikate
    }
file-lines =
    { $count ->
        [one] 1 Zeile
       *[other] { $count } Zeilen
    }
file-entries =
    { $count ->
        [one] 1 Eintrag
       *[other] { $count } Einträge
    }
file-matches = { $count } Treffer
file-changed = +{ $added } −{ $removed }
file-files-in-it = Dateien in diesem Ordner: { $count }
file-will-fail = Das geht nicht, also würde sich nichts ändern. Das Modell erführe den Grund, eventuell mit einem Auszug aus der Datei.
file-old-to-trash = Eine Kopie der jetzigen Datei ({ $bytes } Bytes) kommt vorher in den Papierkorb.
file-old-lost = Von der jetzigen Datei ({ $bytes } Bytes) kann keine Kopie in den Papierkorb.
file-to-trash = Das kommt in den Papierkorb ({ $bytes } Bytes).
file-lost = Das kann nicht in den Papierkorb ({ $bytes } Bytes).
file-only-link = Das ist eine Verknüpfung. Ihr Ziel bleibt erhalten.
file-list-folder = Den Ordner auflisten
file-encoding-guessed = Kodierung geraten: { $encoding }
file-encoding-lossy = nicht alles ist gültiges { $encoding }
file-hard-links =
    { $count ->
        [one] Diese Datei hat einen weiteren Namen (einen Hardlink) und ändert sich auch dort.
       *[other] Diese Datei hat { $count } weitere Namen (Hardlinks) und ändert sich auch dort.
    }

## The file tree and previews

browse-outside = { $path } führt aus dem geöffneten Ordner hinaus.
browse-missing = { $path } ist nicht mehr da.
browse-unreadable = { $path } lässt sich nicht lesen: { $cause }
browse-guarded = Diese Datei ist gesperrt oder könnte Zugangsdaten enthalten und hat darum keine Vorschau.
browse-no-preview = Für diese Art von Datei gibt es keine Vorschau.
browse-scanned = Dieses PDF ist ein Scan und enthält keinen Text.
browse-encrypted = Diese Datei ist mit einem Passwort geschützt.
browse-damaged = Diese Datei ist beschädigt oder unvollständig.
browse-too-large = Diese Datei ist zu groß für eine Vorschau.
