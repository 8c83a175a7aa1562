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
file-find-folder = { $glob } im Ordner finden
file-search-folder = Ordner nach { $pattern } durchsuchen
file-missing = gibt es nicht
file-no-access = keine Berechtigung zum Öffnen
file-nothing-changed = nicht möglich, nichts wurde geändert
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
file-column-folder = In den Ordner
file-column-count = Anzahl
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
browse-encrypted = Diese Datei ist mit einem Passwort geschützt.
browse-damaged = Diese Datei ist beschädigt oder unvollständig.
browse-too-large = Diese Datei ist zu groß für eine Vorschau.

## Stored chats that are damaged, or have no room

chats-full = Der Datenträger mit { $path } ist voll, daher lässt sich der Chat nicht speichern. Schaffe Platz und versuche es noch einmal.
chats-repaired =
    Die gespeicherten Chats waren beschädigt, und Snotra hat sie repariert. { $count ->
        [0] Kein Chat ließ sich retten.
        [one] 1 Chat wurde gerettet, soweit er lesbar war.
       *[other] { $count } Chats wurden gerettet, soweit sie lesbar waren.
    } Die beschädigte Datei liegt unter { $path }.
doctor-chats = Chats
doctor-chats-sound = Die gespeicherten Chats sind lesbar.
doctor-chats-damaged = { $path } ist beschädigt.
doctor-chats-unreadable = Die gespeicherten Chats lassen sich nicht lesen.
doctor-remedy-chats = Führe `snotra chats repair` aus. Das rettet, was lesbar ist, und bewahrt die beschädigte Datei auf. Snotra tut dasselbe, sobald es auf den Schaden stößt.
doctor-journal = Rückgängig
doctor-journal-sound = Das Journal dieses Ordners ist lesbar.
doctor-journal-unusable = In diesem Ordner lässt sich nichts ändern oder rückgängig machen.
help-chats-repair = Die gespeicherten Chats reparieren, falls sie beschädigt sind
chat-message-recovered = Snotra wurde beendet, bevor diese Nachricht beantwortet war. Das Modell sieht sie mit deiner nächsten.

## The built-in file names

loosen-ordinary = In { $folder } Dateien, auf die { $pattern } passt, als gewöhnlich behandeln, obwohl ihr Name sie als sensibel ausweist. Befehle und das Modell können sie dann ungefragt lesen.
bad-ordinary-unknown = „{ $pattern }“ ist keines der Muster für gewöhnliche Dateien in diesem Ordner.
help-permissions-ordinary = Dateien dieses Ordners trotz sensiblem Namen als gewöhnlich behandeln, oder nicht mehr
help-permissions-ordinary--pattern = Ein Muster, das sich wie eine Zeile in .gitignore liest
help-permissions-names = Die Dateinamen auflisten, die Snotra von sich aus schützt
cli-ordinary-patterns = Trotz ihres Namens gewöhnlich
ui-ordinary = Trotz ihres Namens gewöhnlich, in diesem Ordner
ui-names = Eingebaute Namen
ui-names-means = Was Snotra von sich aus schützt, und warum
names-only = Nur:
names-except = Außer:
name-tag-sensitive = Sensibel
name-tag-read-only = Wird nie geändert
name-tag-auto-run = Eine Änderung fragt immer
name-key-directory = In diesen Ordnern bewahren Programme ihre Schlüssel auf.
name-credentials = Einstellungen, die meist Passwörter oder Tokens enthalten.
name-private-key = Private Schlüssel für SSH, sofern sie nicht zu einem Paket gehören.
name-key-store = Private Schlüssel und Schlüsselspeicher, sofern sie nicht zu einem Paket gehören.
name-key-or-keynote = Private Schlüssel, sofern die Datei keine Keynote-Präsentation ist und nicht zu einem Paket gehört.
name-password-list = Dokumente, in denen Menschen ihre Passwörter sammeln.
name-password-file = Dieselben Listen ohne Dateiendung.
name-credential-store = Die Anmeldungen von Programmen in deinem persönlichen Ordner. Sie werden auch nie geändert.
name-login-script = Deine Shell oder deine Anmeldung führt sie aus.
name-skill = Skills weisen das Modell an.
name-agent-instructions = Agenten befolgen sie.
name-tool-settings = Editoren und andere Werkzeuge starten Programme, die darin stehen.
name-version-control = Die Versionsverwaltung führt aus, was darin steht.
name-settings-link = Eine Verknüpfung an der Stelle eines solchen Ordners bringt dessen Einstellungen mit.
name-direnv = direnv führt sie aus, sobald du den Ordner betrittst.
name-git-head = Sie kann git dazu bringen, einen Ordner für ein Repository zu halten und dessen Einstellungen zu befolgen.

## Editing a message

edit-files-question =
    { $count ->
        [one] Ab dieser Nachricht wurde 1 Datei geändert.
       *[other] Ab dieser Nachricht wurden { $count } Dateien geändert.
    }
edit-files-restore = Auch die Dateien zurücksetzen
edit-files-restore-means = Dateien, die du seitdem bearbeitet hast, bleiben, wie sie sind
edit-files-keep = Die Dateien lassen, wie sie sind
edit-files-keep-means = Das Modell erfährt davon, und du kannst sie weiterhin rückgängig machen
chat-edited = Diese Änderungen stammen aus der Zeit, bevor die Nachricht bearbeitet wurde.
