## Words that many places use

ui-add = Hinzufügen
ui-address = Adresse
ui-back = Zurück
ui-cancel = Abbrechen
ui-close = Schließen
ui-copied = Kopiert
ui-copy = Kopieren
ui-for-example = zum Beispiel { $example }
ui-name = Name
ui-off = Aus
ui-remove = Entfernen
ui-remove-named = Entfernen: { $name }
ui-save = Speichern
ui-show-more = Mehr zeigen
ui-try-again = Noch einmal versuchen
ui-working = Arbeitet …
ui-control-key = Strg+{ $key }
ui-escape-key = Esc
ui-shift-enter-key = Umschalt+Eingabe

## The shell around the page

ui-cannot-start = Snotra kann nicht starten
ui-usage-line = Aufruf: snotra-desktop [ORDNER]
ui-no-display = Es gibt keinen Bildschirm für das Fenster. Starte im Terminal „snotra“.
ui-bad-request = Das Fenster hat eine Anfrage geschickt, die Snotra nicht versteht ({ $name }): { $cause }
ui-unknown-request = Das Fenster hat eine Anfrage geschickt, die Snotra nicht kennt: { $name }
ui-picker-title = Ordner für Snotra wählen
ui-not-recent = { $path } gehört nicht zu deinen letzten Ordnern. Öffne ihn mit „Ordner wählen“.
ui-link-refused = Nur Web- und E-Mail-Adressen werden geöffnet.
ui-link-failed = Der Browser ließ sich nicht öffnen: { $cause }
ui-export-title = Chat exportieren
ui-export-failed = { $path } ließ sich nicht speichern: { $cause }
ui-notification = Snotra wartet auf deine Antwort.

## The first start

ui-welcome-title = Willkommen bei Snotra
ui-welcome-lead = Ein KI-Agent, der mit den Dateien in einem Ordner arbeitet, und nur so weit, wie du es erlaubst.
ui-choose-folder = Ordner wählen
ui-take-tour = Rundgang starten
ui-tour-needs = Der Rundgang nutzt einen Übungsordner. Er braucht kein Konto und kein Internet.
ui-promise-folder = Bleibt in einem Ordner
ui-promise-folder-means = Deine anderen Dateien sind außer Reichweite, bis du etwas anderes sagst.
ui-promise-asks = Fragt vorher
ui-promise-asks-means = Du siehst jede Änderung und jeden Befehl, bevor etwas geschieht.
ui-promise-undo = Lässt sich zurücknehmen
ui-promise-undo-means = Ein Klick macht rückgängig, was an deinen Dateien geändert wurde.
ui-first-model-title = Wähle ein Modell
ui-first-model-lead = Das Modell ist die KI, die liest und antwortet. Du kannst jederzeit wechseln.
ui-first-model-tour = Noch kein Modell? Mach den Rundgang
ui-tour-title = Ein kurzer Rundgang
ui-tour-over = Das war der Rundgang
ui-tour-say = „{ $message }“ senden
ui-tour-block = { $path } sperren
ui-tour-next = Weiter
ui-tour-skip = Überspringen

## The sidebar

ui-sidebar = Chats und Dateien
ui-show-sidebar = Seitenleiste zeigen
ui-hide-sidebar = Seitenleiste ausblenden
ui-resize-sidebar = Breite der Seitenleiste
ui-resize-files = Höhe der Dateiliste
ui-resize-preview = Breite der Vorschau
ui-switch-folder = Ordner wechseln
ui-recent-folders = Letzte Ordner
ui-new-chat = Neuer Chat
ui-search-chats = Chats durchsuchen
ui-no-chats = Hier stehen später deine Chats in diesem Ordner.
ui-no-chat-found = Kein Chat enthält diese Wörter.
ui-chat-asks = fragt dich
ui-age-today = Heute
ui-age-yesterday = Gestern
ui-age-week = Letzte 7 Tage
ui-age-older = Früher

## Files

ui-files = Dateien
ui-find-file = Datei finden
ui-no-file-found = Keine Datei passt.
ui-folder-empty = Dieser Ordner ist leer.
ui-mark-read = In diesem Chat gelesen
ui-mark-changed = In diesem Chat geändert
ui-mark-guarded = Gesperrt oder sensibel
ui-preview = Vorschau
ui-close-preview = Vorschau schließen
ui-preview-cut = Die Vorschau endet hier. Die Datei geht weiter.
ui-mention = Diese Datei in deiner Nachricht nennen

## The chat

ui-greeting = Was machen wir in { $folder }?
ui-greeting-mode = { $mode }: { $means }
ui-starter-overview = Gib mir einen Überblick
ui-starter-overview-prompt = Sieh dir diesen Ordner an und gib mir einen kurzen Überblick über seinen Inhalt.
ui-starter-open = Finde offene Aufgaben
ui-starter-open-prompt = Finde die offenen Aufgaben und losen Enden in diesem Ordner und liste sie auf.
ui-starter-tidy = Schlag eine Ordnung vor
ui-starter-tidy-prompt = Schlag vor, wie sich dieser Ordner aufräumen ließe. Ändere noch nichts.
ui-transcript = Chat
ui-chat-title = Titel des Chats
ui-chat-menu = Mehr zu diesem Chat
ui-rename = Umbenennen
ui-export = Als Markdown exportieren …
ui-delete-chat = Chat löschen
ui-delete-chat-title = Diesen Chat löschen?
ui-delete-chat-means = „{ $title }“ ist dann endgültig weg.
ui-other-chat-asks = Ein anderer Chat fragt dich
ui-to-end = Zum Ende
ui-to-card = Eine Karte wartet
ui-status-asks = Snotra fragt: { $title }
ui-status-done = Die Antwort ist vollständig.
ui-reasoning = Überlegung
ui-output = Ausgabe
ui-queued = Wartet auf den nächsten Schritt
ui-go-on = Bitte mach weiter.
ui-edit-message = Bearbeiten und neu senden
ui-edit-means = Was danach kam, bleibt als eigener Chat erhalten.
ui-edit-keeps-files = Deine Dateien bleiben, wie sie sind.
ui-code = Code
ui-table = Tabelle
ui-task-done = Erledigt
ui-linked-picture = Bild: { $name }
ui-link-title = { $host } im Browser öffnen?
ui-link-mail = Eine E-Mail schreiben?
ui-link-explains = Der Link führt zu dieser Adresse:
ui-link-open = Öffnen

## The composer

ui-message = Nachricht
ui-message-hint = Frag etwas. @ nennt eine Datei, / einen Skill
ui-message-queues = Ergänze etwas für den nächsten Schritt
ui-send = Senden
ui-stop = Anhalten
ui-completions = Vorschläge
ui-no-skill-found = Kein aktiver Skill passt. Skills aktivierst du in den Einstellungen.
ui-remove-picture = Dieses Bild entfernen
ui-picture = Angehängtes Bild
ui-picture-type = { $name } ist kein PNG-, JPEG-, GIF- oder WebP-Bild. Lege andere Dateien in den Ordner und nenne sie mit @.
ui-picture-size = { $name } ist größer als { $limit } MB.
ui-picture-unreadable = { $name } ließ sich nicht lesen.
ui-mode = Modus
ui-usage = Genutzter Kontext
ui-usage-context = Kontext
ui-usage-sent = Insgesamt gesendet
ui-usage-received = Insgesamt empfangen
ui-usage-cost = Kosten
ui-usage-means = Der Kontext ist das, was das Modell im Blick hat. Wird er voll, fasst Snotra den älteren Teil des Chats zusammen.
ui-tokens = { $count } Token
ui-tokens-of = { $count } von { $most } Token

## Cards

ui-card-scope = Wenn du es länger erlaubst:
ui-card-provider = Das würde an { $provider } gesendet.
ui-card-uncovered = Den markierten Teil hast du nicht erlaubt.
ui-card-note = Ablehnen und begründen
ui-card-note-hint = Was soll stattdessen geschehen? Eingabe lehnt ab und sendet das.
ui-cards-waiting = { $count } Karten warten.
ui-cards-allow = Alle einmal erlauben
ui-cards-deny = Alle ablehnen
ui-answered-once = einmal erlaubt
ui-answered-chat = für diesen Chat erlaubt
ui-answered-always = immer erlaubt
ui-answered-deny = abgelehnt
ui-diff-more = { $count ->
    [one] 1 weitere Zeile zeigen
   *[other] { $count } weitere Zeilen zeigen
}
ui-diff-moved = Die Datei wurde unverändert von { $from } hierher verschoben.
ui-diff-none = Es gibt keine geänderten Zeilen zu zeigen.

## Changes and undo

ui-files-undone = { $count ->
    [one] 1 Änderung zurückgenommen
   *[other] { $count } Änderungen zurückgenommen
}
ui-files-set-aside = { $count ->
    [one] 1 Datei beiseitegelegt
   *[other] { $count } Dateien beiseitegelegt
}
ui-files-brought-back = { $count ->
    [one] 1 Datei zurückgeholt
   *[other] { $count } Dateien zurückgeholt
}
ui-more-files = { $count ->
    [one] 1 weitere Datei
   *[other] { $count } weitere Dateien
}
ui-change-created = neu
ui-change-moved = verschoben
ui-change-deleted = gelöscht
ui-change-set_aside = beiseitegelegt
ui-change-undone = zurückgenommen
ui-change-uncovered = keine Kopie
ui-change-by-command = geändert, während ein Befehl lief
ui-undo = Rückgängig
ui-redo = Wiederherstellen
ui-undo-file = { $path } zurücknehmen
ui-redo-file = Änderung an { $path } wiederherstellen
ui-conflict-title = Diese Dateien überschreiben?
ui-conflict-later-title = Auch die späteren Runden rückgängig machen?
ui-conflict-later = Alle rückgängig machen
ui-conflict-yes = Überschreiben
ui-conflict-keep = Diese behalten
ui-discard = Verwerfen
ui-discard-title = Diese Dateien verwerfen?
ui-discard-means = Was beiseitegelegt wurde, ist dann endgültig weg.

## Settings

ui-settings = Einstellungen
ui-page-general = Allgemein
ui-page-models = Modelle
ui-page-security = Tools & Sicherheit
ui-page-servers = MCP-Server
ui-page-skills = Skills
ui-page-services = Web & Bilder
ui-theme = Aussehen
ui-theme-system = System
ui-theme-light = Hell
ui-theme-dark = Dunkel
ui-zoom = Größe
ui-language = Sprache
ui-language-system = System
ui-language-en = English
ui-language-de = Deutsch
ui-settings-file = Einstellungsdatei
ui-shortcuts = Tastatur
ui-shortcut-new-chat = Neuer Chat
ui-shortcut-search-chats = Chats durchsuchen
ui-shortcut-find-file = Datei finden
ui-shortcut-composer = Zum Nachrichtenfeld
ui-shortcut-card = Zur wartenden Karte
ui-shortcut-stop = Antwort anhalten
ui-shortcut-sidebar = Seitenleiste zeigen oder ausblenden
ui-shortcut-open-folder = Ordner wählen
ui-shortcut-settings = Einstellungen
ui-shortcut-larger = Alles vergrößern
ui-shortcut-smaller = Alles verkleinern
ui-shortcut-usual-size = Zurück zur üblichen Größe
ui-shortcut-deny = Wartende Karte ablehnen
ui-shortcut-line = Neue Zeile in einer Nachricht

## Settings › Models

ui-model = Modell
ui-manage-models = Modelle einrichten …
ui-search-models = Modelle suchen
ui-finding-models = Suche nach Modellen …
ui-no-model-found = Kein Modell gefunden.
ui-look-again = Erneut suchen
ui-models-lead = Neue Chats nutzen { $model }.
ui-models-local = Auf diesem Computer
ui-models-none-local = Hier läuft kein Modell. Wenn du Ollama, LM Studio oder llama-server startest, findet Snotra es.
ui-models-services = Online-Dienste
ui-local-provider = { $name }, auf diesem Computer
ui-provider-local = Läuft unter { $address }
ui-provider-remote = Was das Modell liest, geht an { $host }
ui-provider-problem = hat ein Problem
ui-provider-needs-key = braucht einen Schlüssel
ui-model-count = { $count ->
    [one] 1 Modell
   *[other] { $count } Modelle
}
ui-model-use = Verwenden
ui-model-in-use = In Gebrauch
ui-pull = { $name } herunterladen
ui-pull-means = Es hat noch kein Modell, das mit Dateien arbeiten kann. Der Download ist einige Gigabyte groß.
ui-other-server = Anderer Server
ui-other-server-means = OpenRouter, vLLM, das Gateway deiner Firma
ui-key = API-Schlüssel
ui-key-optional = API-Schlüssel, falls nötig
ui-key-means = Einen Schlüssel bekommst du in deinem Konto bei { $name }. Er wird auf diesem Computer gespeichert und nur dorthin gesendet.
ui-key-keeps = Leer lassen, um einen gespeicherten zu behalten
ui-save-key = Schlüssel speichern
ui-keys = Gespeicherte Schlüssel
ui-keys-in-keyring = Sie liegen im Schlüsselbund deines Systems.
ui-keys-in-files = Dieser Computer hat keinen Schlüsselbund, daher liegen sie in Dateien, die nur du lesen kannst.
ui-no-keys = Es ist kein Schlüssel gespeichert.
ui-key-goes-to = Wird nur an { $address } gesendet
ui-key-from-environment = Kommt aus der Umgebung und wird nur an { $address } gesendet
ui-working-style = Wie Modelle arbeiten
ui-reasoning-level = Nachdenken
ui-reasoning-level-means = Mehr ist gründlicher, aber langsamer und teurer.
ui-reasoning-own = Standard
ui-reasoning-low = Wenig
ui-reasoning-medium = Mittel
ui-reasoning-high = Viel
ui-step-limit = Schritte bis zur Rückfrage
ui-step-limit-means = Nach so vielen Schritten am Stück fragt Snotra, ob es weitergehen soll. 0 fragt nie.

## Settings › Tools & Security

ui-security-lead = Für den Ordner „{ $folder }“
ui-rows-title = Was der Agent darf
ui-rows-means = So gilt es im Modus „{ $mode }“. Öffne eine Zeile, um etwas zu sperren oder zu erlauben.
ui-class-available = Für das Modell verfügbar
ui-block-count = { $count ->
    [one] 1 Sperre
   *[other] { $count } Sperren
}
ui-grant-count = { $count ->
    [one] 1 Freigabe
   *[other] { $count } Freigaben
}
ui-rule-block = gesperrt
ui-rule-grant = erlaubt
ui-rule-kind = Sperren oder erlauben
ui-rule-reach = Wo es gilt
ui-rule-here = in diesem Ordner
ui-rule-everywhere = in jedem Ordner
ui-add-block = Sperren
ui-add-grant = Erlauben
ui-subject-path = Dateien, etwa privat/** oder *.xlsx
ui-subject-command = Ein Befehl, etwa git push
ui-subject-host = Ein Host, etwa example.com
ui-tool-read_file = Dateien lesen
ui-tool-list = Ordner auflisten
ui-tool-search = In Dateien suchen
ui-tool-write_file = Dateien schreiben
ui-tool-edit_file = Dateien bearbeiten
ui-tool-move_file = Dateien verschieben
ui-tool-delete_file = Dateien löschen
ui-tool-shell = Befehle ausführen
ui-tool-python = Python ausführen
ui-tool-job = Laufende Befehle verfolgen
ui-tool-web_search = Im Web suchen
ui-tool-fetch_url = Seiten abrufen
ui-tool-generate_image = Bilder erzeugen
ui-tool-load_skill = Skills laden
ui-tool-read_more = In langen Ergebnissen weiterlesen
ui-tool-find_tools = Werkzeuge von MCP-Servern finden
ui-service-compat = Anderer
ui-default-mode = Modus neuer Chats
ui-chat-grants = Für diesen Chat erlaubt
ui-no-chat-grants = Noch nichts. Was du für diesen Chat erlaubst, steht hier und lässt sich widerrufen.
ui-trial = Regeln ausprobieren
ui-trial-means = Sieh nach, was geschehen würde. Ausgeführt wird nichts.
ui-trial-kind = Was du ausprobierst
ui-trial-read = Datei lesen
ui-trial-write = Datei schreiben
ui-trial-run = Befehl ausführen
ui-trial-fetch = Seite abrufen
ui-sensitive = Sensible Dateien
ui-sensitive-means = Schlüssel, .env-Dateien und Passwortlisten gelten als sensibel.
ui-sensitive-own = Eigene Muster, für jeden Ordner
ui-sandbox = Sandbox
ui-sandbox-means = Sie hält Befehle in diesem Ordner und lässt sie fragen, bevor sie ins Netz gehen.
ui-sandbox-on = Befehle in der Sandbox ausführen
ui-sandbox-is-off = Sie ist aus. Befehle erreichen deine anderen Dateien und das Netz.
ui-sandbox-limited = eingeschränkt
ui-sandbox-extras = Was Befehle außerdem bekommen
ui-sandbox-no-extras = Keine weiteren Pfade oder Variablen
ui-sandbox-paths = Pfade, die sie lesen dürfen
ui-sandbox-variables = Variablen, die sie erben
ui-doctor = Dieser Computer
ui-doctor-means = Ob hier alles funktioniert, was dich schützt
ui-doctor-faults = { $count ->
    [0] alles in Ordnung
    [one] 1 Hinweis
   *[other] { $count } Hinweise
}
ui-log = Entscheidungen
ui-log-means = Die letzten Schritte in diesem Ordner, jeder mit der Regel, die entschieden hat.
ui-log-rule = Regel: { $rule }
ui-log-run = lief
ui-log-ask = fragte
ui-log-refuse = verweigert
ui-no-decisions = In diesem Ordner wurde noch nichts entschieden.
ui-reset-title = Alle Berechtigungen zurücksetzen
ui-reset-means = Entfernt alle Sperren, Freigaben, Muster und MCP-Server, in jedem Ordner.
ui-reset = Zurücksetzen …

## Settings › MCP servers

ui-servers-lead = Ein MCP-Server gibt dem Modell weitere Tools, etwa deinen Kalender oder eine Datenbank.
ui-no-servers = Du hast noch keinen Server hinzugefügt.
ui-add-server = Server hinzufügen
ui-server-import = Konfiguration einfügen
ui-server-import-means = Der Block „mcpServers“ aus der Anleitung eines Servers
ui-server-from-folder = Aus diesem Ordner
ui-server-from-folder-means = Die Server, Skills und Hooks, die er für einen anderen Agenten enthält, etwa in .mcp.json
ui-take-over = Übernehmen
ui-server-block = Konfiguration
ui-server-local = Ein Programm auf diesem Computer
ui-server-local-means = Es läuft in der Sandbox und kann den Ordner lesen, aber nicht ändern
ui-server-remote = Ein Server im Netz
ui-server-remote-means = Über seine Adresse, mit Schlüssel oder Anmeldung
ui-server-program = Programm
ui-server-arguments = Argumente, eines je Zeile
ui-server-variables = Variablen
ui-server-secrets = Geheime Variablen
ui-server-read = Pfade zum Lesen
ui-server-write = Pfade zum Schreiben
ui-server-hosts = Erlaubte Hosts
ui-server-headers = Geheime Header, falls nötig
ui-server-client = OAuth-Client-ID, falls nötig
ui-pair-malformed = Jede Zeile braucht einen Namen, dann „{ $separator }“, dann einen Wert.
ui-tool-count = { $count ->
    [one] 1 Tool
   *[other] { $count } Tools
}
ui-test-server = Verbindung testen
ui-server-connected = Er funktioniert (Protokoll { $revision }).
ui-server-needs-sign-in = Dieser Server verlangt eine Anmeldung.
ui-server-refuses-header = Dieser Server nimmt deinen Header nicht an oder verlangt eine Anmeldung.
ui-sign-in = Anmelden
ui-remove-server-title = „{ $name }“ entfernen?
ui-remove-server-means = Seine Tools und seine gespeicherten Geheimnisse werden mit entfernt.

## Settings › Skills

ui-skills-lead = Ein Skill ist eine Anleitung für eine Art von Aufgabe. Aktiviere die, die dieser Ordner nutzen soll.
ui-no-skills = Kein Skill gefunden. Skills liegen in .agents/skills/NAME/SKILL.md, in diesem Ordner oder in deinem persönlichen Ordner.
ui-skill-unusable = nicht nutzbar

## Settings › Web & Images

ui-services-lead = Das Modell bekommt diese Tools, sobald sie eingerichtet sind. Eine Karte zeigt, was gesendet würde.
ui-service-search = Websuche
ui-service-search-means = Findet Seiten im Web.
ui-service-images = Bilder erzeugen
ui-service-images-means = Erzeugt Bilder und speichert sie im Ordner.
ui-replace-key-title = Schlüssel „{ $name }“ ersetzen?
ui-replace-key-means = Chat-Modelle und Bilder teilen sich diesen Schlüssel. Der gespeicherte für { $address } ist dann weg.
ui-replace-key = Ersetzen
ui-service-ready = eingerichtet
ui-service-lacks-key = braucht einen Schlüssel
ui-usual-one = Leer lassen für den Standard
