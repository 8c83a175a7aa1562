## Planning

planning = Planen
planning-means = Das Modell sieht sich um, ändert nichts und schlägt einen Plan vor.
planning-on = Planen: Das Modell sieht sich um, ändert nichts und schlägt einen Plan vor.
planning-off = Planen ist aus. Der Chat arbeitet wieder in seinem Modus.
plan-title = Der Plan
plan-accept = Ausführen
plan-decline = Ablehnen
plan-edit-and-accept = Bearbeiten, dann ausführen
plan-explain = Sagen, was anders sein soll
plan-accepted = angenommen
plan-edited = bearbeitet und angenommen
reason-planning = Der Chat plant, deshalb darf nichts geändert werden.
command-while-planning = Der Chat plant: Der Befehl kann den Ordner lesen, aber nicht ändern.
slash-plan = Erst planen und nichts ändern; noch einmal, um das Planen zu beenden
help--plan = Erst planen: nichts ändern, bis du den Plan angenommen hast
ui-tool-propose_plan = Einen Plan vorschlagen

## Questions and the list of steps

question-title = Frage: { $question }
question-heading = Eine Frage an dich
question-answer = Antworten
question-skip = Überspringen
question-in-chat = Im Chat antworten
question-prompt = Deine Antwort:
question-hint = Tippe deine Antwort, dann Eingabe
question-hint-options = Tippe eine Zahl oder eine eigene Antwort, dann Eingabe
reason-question = Das wartet in jedem Modus auf deine Antwort.
step-declined = abgelehnt
todo-title = Schritte: { $done } von { $count } erledigt
ui-tool-ask_user = Dir eine Frage stellen
ui-tool-todo = Eine Liste der Schritte führen

## Helpers

helper-title = Helfer: { $task }
helper-title-named = Helfer { $name }: { $task }
helper-task = Seine Aufgabe
helper-asks = Es fragt „{ $helper }“
helper-unfinished = ohne Antwort beendet
helper-keeps-model = Der Helfer { $name } nutzt das Modell dieses Chats. Er verlangt „{ $model }“, und das ist kein ANBIETER/NAME beim Anbieter dieses Chats.
helper-too-many = es gibt schon { $limit } Helfer.
helper-open-header = seinem Kopf fehlt die schließende Zeile aus drei Strichen.
ui-tool-delegate = Arbeit an Helfer geben

## Memory

memory-title = Merken: { $text }
memory-for-folder = Für jeden späteren Chat in diesem Ordner
memory-for-everywhere = Für jeden späteren Chat, in jedem Ordner
memory-here = Dieser Ordner
memory-everywhere = Überall
memory-none = Nichts ist gemerkt. Sag dem Modell, was es sich merken soll.
memory-saved = Gemerkt.
memory-removed = Vergessen.
memory-empty = Eine Erinnerung braucht einen Text.
memory-too-long = Eine Erinnerung darf { $limit } Zeichen haben, diese hat { $count }. Kürze sie.
memory-full = Hier gibt es schon { $limit } Erinnerungen. Entferne eine in den Einstellungen oder mit „snotra memory“.
memory-holds-secret = Das enthält etwas, das wie ein Schlüssel oder Token aussieht, und wird nicht gemerkt.
memory-unknown = Hier gibt es keine Erinnerung { $id }. „snotra memory“ listet sie auf.
memory-left-out = Die Erinnerungen wurden dem Modell nicht gegeben. { $why }
reason-memory = Eine Erinnerung wirkt auf spätere Chats, deshalb fragt sie in jedem Modus.
reason-marked-memory = Dieser Chat enthält sensible Daten, deshalb wird nichts daraus gemerkt. Du kannst selbst eine Erinnerung anlegen.
recall-title = Frühere Chats nach { $words } durchsuchen
ui-tool-remember = Sich etwas merken
ui-tool-recall = Frühere Chats durchsuchen
help-memory = Auflisten oder ändern, was spätere Chats erfahren
help-memory-list = Die Erinnerungen auflisten, die im Ordner gelten
help-memory-add = Eine Erinnerung anlegen
help-memory-add--everywhere = Für jeden Ordner
help-memory-add--text = Was gemerkt werden soll
help-memory-edit = Einer Erinnerung einen anderen Text geben
help-memory-edit--id = Ihre Nummer in der Liste
help-memory-edit--text = Der neue Text
help-memory-remove = Eine Erinnerung vergessen
help-memory-remove--id = Ihre Nummer in der Liste

## Hooks

hook-before = Vor einem Aufruf von { $tools }
hook-before-any = Vor jedem Aufruf
hook-after = Nach einem Aufruf von { $tools }
hook-after-any = Nach jedem Aufruf
hook-end = Am Ende jeder Runde
loosen-hook = { $when } in { $folder } läuft dies ohne Nachfrage in der Sandbox: { $command }
loosen-hook-scripts = Es führt diese Skripte aus, so wie sie jetzt sind: { $list }
loosen-unhook = Dieser Hook prüft die Aufrufe in { $folder } nicht mehr: { $command }
reason-hook = Du hast diesen Hook bestätigt.
reason-hook-changed = Ein Skript dieses Hooks hat sich geändert, seit du ihn bestätigt hast. Bestätige ihn erneut in den Einstellungen oder mit „snotra hook confirm“.
reason-hook-refused = Einer deiner Hooks hat es abgelehnt.
step-by-hook = von einem Hook abgelehnt: { $said }

## Running and setting up hooks

hook-title = Hook: { $command }
hook-asks = Ein Hook fragt, ob dieser Aufruf weitergehen darf: { $why }
hook-objects = Ein Hook sagt dem Modell: { $said }
hook-gave-up = Ein Hook hat diese Runde { $count }-mal verlängert und hat noch immer Einwände, deshalb endet sie hier.
hook-bad-json = seine Ausgabe ist kein gültiges JSON
hook-bad-pattern = „{ $pattern }“ ist weder eine Liste von Werkzeugen noch ein regulärer Ausdruck.
hook-bad-command = Ein Hook braucht eine Befehlszeile von bis zu { $limit } Bytes. Schreib eine längere in ein Skript.
hook-bad-timeout = Ein Hook darf 1 bis { $limit } Sekunden laufen.
hook-other-event = Snotra führt PreToolUse, PostToolUse und Stop von Claude Code aus.
hook-no-command = Nur Befehle können Hooks sein.
hook-unknown = Dieser Ordner hat keinen Hook { $id }. „snotra hook“ listet sie auf.
hook-none = Dieser Ordner hat keine Hooks.
hook-changed = sein Skript hat sich geändert
hook-added = Hook eingerichtet: { $command }
hook-confirmed = Der Hook ist bestätigt.
hook-removed = Der Hook ist entfernt.
found-hook-left-out = Von den Hooks in { $file } läuft einer für { $event } nicht. { $why }
help-hook = Die Hooks des Ordners auflisten, hinzufügen oder entfernen
help-hook-list = Die Hooks in der Reihenfolge auflisten, in der sie laufen
help-hook-add = Einen Hook nach deiner Bestätigung hinzufügen
help-hook-add--when = Vor einem Aufruf, danach oder am Ende einer Runde
help-hook-add--command = Die Befehlszeile, in Anführungszeichen
help-hook-add--tool = Die Werkzeuge, für die er läuft, als Namen oder regulärer Ausdruck
help-hook-add--timeout = Wie lange er laufen darf, wenn nicht 60 Sekunden
help-hook-confirm = Einen Hook bestätigen, dessen Skript sich geändert hat
help-hook-confirm--id = Seine ID in der Liste
help-hook-remove = Einen Hook entfernen
help-hook-remove--id = Seine ID in der Liste

## Jobs

job-running = läuft
job-done = beendet
job-wait = Auf Job { $id } warten
job-has-ended = Job { $id } ist beendet: { $title }
job-has-failed = Job { $id } ist fehlgeschlagen ({ $why }): { $title }
job-stopped = Job { $id } wurde gestoppt.
job-unknown = Dieser Chat hat keinen Job { $id }.
job-no-output = Bisher keine Ausgabe.
jobs-none = Dieser Chat hat keine Befehle im Hintergrund.
jobs-usage = /jobs NUMMER zeigt die letzte Ausgabe eines Jobs, /jobs stop NUMMER stoppt ihn.
slash-jobs = Die Befehle im Hintergrund auflisten, lesen oder stoppen

## The window

ui-plan-first = Erst planen
ui-plan-edit = Bearbeiten
ui-question-own = Deine eigene Antwort
ui-todo-open = Offen
ui-todo-doing = In Arbeit
ui-todo-done = Erledigt
ui-helper-steps = { $count ->
    [one] 1 Schritt
   *[other] { $count } Schritte
}
ui-jobs = Befehle im Hintergrund
ui-jobs-running = { $count ->
    [one] 1 läuft
   *[other] { $count } laufen
}
ui-page-memory = Gedächtnis
ui-memory-lead = Jeder Chat erfährt diese Dinge. Das Modell fragt dich, bevor es etwas hinzufügt.
ui-memory-new = Etwas merken
ui-memory-text = Was gemerkt werden soll
ui-memory-example = Unsere Briefe enden mit „Freundliche Grüße“.
ui-memory-place = Wo es gilt
ui-memory-edit = Bearbeiten
ui-memory-save = Speichern
ui-memory-forget = Vergessen
ui-page-hooks = Hooks
ui-hooks-lead = Eigene Befehle, die in diesem Ordner vor oder nach den Aufrufen des Modells in der Sandbox laufen. Sie können einen Aufruf ablehnen oder dem Modell etwas sagen, aber nie etwas erlauben.
ui-hooks-from-folder = Die Hooks in .claude/settings.json, zusammen mit den Skills und MCP-Servern des Ordners
ui-hook-new = Einen Hook hinzufügen
ui-hook-when = Wann er läuft
ui-hook-event-before = Vor einem Aufruf
ui-hook-event-after = Nach einem Aufruf
ui-hook-event-end = Am Ende einer Runde
ui-hook-tools = Werkzeuge, wenn nicht alle
ui-hook-command = Befehlszeile
ui-hook-confirm = Bestätigen
ui-hook-remove = Entfernen
