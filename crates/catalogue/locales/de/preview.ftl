## What has no preview

browse-no-helper = Das Programm, das diese Datei liest, ließ sich nicht starten.
review-no-copy = Von dieser Datei gibt es keine Kopie von vor der Änderung, deshalb lässt sie sich nicht vergleichen.
review-nothing = Diese Datei hat keinen Text, der sich vergleichen lässt.
review-was-not-there = Diese Datei gab es vorher nicht.
review-is-gone = Diese Datei wurde gelöscht.

## What stands beside a document's text

label-header = Kopfzeile
label-footer = Fußzeile
label-footnote = Fußnote
label-endnote = Endnote
label-comment = Kommentar
label-reply = Antwort
label-note = Notiz
label-hidden = Ausgeblendet
label-picture = Bild
label-chart = Diagramm
label-drawing = Zeichnung
label-text-box = Textfeld
label-watermark = Wasserzeichen
label-drop-down = Auswahl
label-slide-master = Folienmaster
label-from = Von
label-reply-to = Antwort an
label-to = An
label-date = Datum
label-subject = Betreff

## Changes by hand: in the log, and once they are done

by-hand-create = Von Hand: { $path } anlegen
by-hand-created = { $path } angelegt.
by-hand-move = Von Hand: { $from } nach { $to } verschieben
by-hand-moved = { $from } nach { $to } verschoben.
by-hand-renamed = { $from } in { $to } umbenannt.
by-hand-trash = Von Hand: { $path } löschen
by-hand-trashed = { $path } in den Papierkorb gelegt.
by-hand-deleted = { $path } gelöscht.
by-hand-save = Von Hand: { $path } speichern
by-hand-saved = { $path } gespeichert.
by-hand-copy = { $count ->
        [one] Von Hand: { $path } hereinkopieren
       *[other] Von Hand: { $count } Einträge hereinkopieren, den ersten als { $path }
    }
by-hand-copied = { $count ->
        [one] Als { $path } in den Ordner kopiert.
       *[other] { $count } Einträge in den Ordner kopiert, der erste als { $path }.
    }
by-hand-open = Von Hand: { $path } öffnen
by-hand-attachments = Anhänge

## Changes by hand: why one fails

by-hand-bad-name = „{ $name }“ kann kein Dateiname sein. Wähle einen ohne Schrägstrich und andere Sonderzeichen.
by-hand-taken = { $path } gibt es schon. Wähle einen anderen Namen oder Ort.
by-hand-into-itself = { $path } kann nicht in sich selbst liegen.
by-hand-nothing-dropped = Es wurde keine Datei abgelegt.
by-hand-write-protected = Das ist schreibgeschützt, also hat sich nichts geändert.
by-hand-disk-full = Der Datenträger ist voll, also hat sich nichts geändert.
by-hand-failed = Das hat nicht geklappt: { $cause }
by-hand-not-started = Das Programm des Systems ließ sich nicht starten: { $cause }
by-hand-unencodable = Nicht gespeichert: Diese Datei ist in { $encoding } kodiert, und darin gibt es kein „{ $character }“.
by-hand-damaged-text = Nicht gespeichert: Die Kodierung der Datei ist an dieser Stelle beschädigt.

## Changes by hand: in the system's dialog

by-hand-auto-run = { $path } ändern, was andere Programme von selbst ausführen oder befolgen
by-hand-sensitive = { $path } verschieben, kopieren oder öffnen, worin Zugangsdaten stehen können
by-hand-no-trash = { $path } löschen, was nicht in den Papierkorb kann
by-hand-no-copy = { $path } ändern, obwohl kein Platz für eine Kopie zum Zurücknehmen ist
by-hand-in-use = { $path } ändern, was ein anderes Programm geöffnet hat
by-hand-other = Eine Datei ändern oder öffnen, die deine Zustimmung braucht: { $path }
by-hand-change-program = Die ausführbare Datei { $path } ändern
by-hand-open-program = { $path } öffnen, was ein Programm sein oder eines starten kann

## The tree's menu

ui-file-actions = Dateiaktionen
ui-file-new = Neue Datei
ui-file-new-folder = Neuer Ordner
ui-file-name = Name
ui-file-open = Im zugehörigen Programm öffnen
ui-file-reveal = Im Dateimanager zeigen
ui-file-cut = Ausschneiden
ui-file-paste = { $name } hierher verschieben
ui-file-trash = In den Papierkorb
ui-file-delete-key = Entf
ui-file-unsaved = Nicht gespeichert

## The preview's bar

ui-view-as = Zeigen als
ui-view-pages = Seiten
ui-view-table = Tabelle
ui-view-formatted = Vorschau
ui-view-text = Text
ui-view-edit = Bearbeiten
ui-view-wider = Vorschau verbreitern
ui-view-narrower = Vorschau verschmälern
ui-view-quote = Auswahl in den Chat übernehmen
ui-view-zoom-in = Vergrößern
ui-view-zoom-out = Verkleinern
ui-view-zoom-fit = Einpassen
ui-view-page = Seite
ui-view-page-number = Seite { $page }
ui-view-page-count = von { $count }
ui-view-laid-out = Snotra hat diese Seiten gesetzt, in Office können sie anders aussehen. Unter „Text“ stehen auch Kommentare und Notizen.
ui-view-at-page = Seite { $page }
ui-view-at-line = Zeile { $line }
ui-view-hidden = Ausgeblendet
ui-view-tracked-inserted = Nachverfolgte Änderung: eingefügt
ui-view-tracked-deleted = Nachverfolgte Änderung: gelöscht

## Searching a preview

ui-find = In dieser Datei suchen
ui-find-position = { $at } von { $count }
ui-find-none = Kein Treffer
ui-find-next = Nächster Treffer
ui-find-previous = Vorheriger Treffer
ui-find-close = Suche schließen
ui-find-pending = { $count ->
        [one] Eine Seite wird noch gelesen.
       *[other] { $count } Seiten werden noch gelesen.
    }
ui-find-unread = { $count ->
        [one] Eine gescannte Seite wurde nicht durchsucht. Dafür braucht es Tesseract.
       *[other] { $count } gescannte Seiten wurden nicht durchsucht. Dafür braucht es Tesseract.
    }

## Workbooks

ui-grid-sheets = Blätter
ui-grid-go-to = Zu einer Zelle gehen
ui-grid-stale = Dieser Wert fehlt oder ist veraltet. Excel berechnet ihn beim Öffnen.
ui-grid-cells = Zellen
ui-grid-layout = Layout
ui-grid-layout-limit = Die ersten 80 Zeilen und 26 Spalten
ui-grid-notes = Kommentare, Diagramme und Bilder
ui-grid-too-many = Das sind mehr als { $limit } Zeilen. Wähle weniger aus.

## Review

ui-review-file = Änderungen in { $path } zeigen
ui-review-sides = Stand der Datei
ui-review-side-changes = Änderungen
ui-review-side-before = Vorher
ui-review-side-after = Nachher
ui-review-side-now = Jetzt
ui-review-next = Nächste Änderung
ui-review-previous = Vorherige Änderung
ui-review-none = Text und Werte sind gleich. Alles Weitere siehst du unter „Vorher“ und „Nachher“.
ui-review-changed = Geändert

## The editor

ui-edit-discard = Verwerfen
ui-edit-conflict = Diese Datei hat sich auf dem Datenträger geändert, seit du sie bearbeitest.
ui-edit-save-copy = Meine als Kopie speichern
ui-edit-reload = Meine verwerfen
ui-edit-as-utf8 = Als UTF-8 speichern
ui-edit-not-kept = Diese Bearbeitung ist zu groß, um einen Neustart zu überstehen. Speichere sie, bevor du das Fenster schließt.
ui-edit-find = Suchen
ui-edit-replace = Ersetzen
ui-edit-replace-all = Alle ersetzen
ui-edit-all = Alle auswählen
ui-edit-match-case = Groß/klein
ui-edit-regexp = Regulärer Ausdruck
ui-edit-by-word = Ganze Wörter
ui-edit-go-to-line = Gehe zu Zeile
ui-edit-go = Los
ui-edit-control-character = Steuerzeichen

## Attaching

ui-attach-files = Dateien anhängen
ui-drop-files = Lege Dateien ab, um sie anzuhängen. Dokumente von anderswo werden in den Ordner kopiert.
