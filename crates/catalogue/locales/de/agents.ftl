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
reason-question = Das Modell wartet auf deine Antwort.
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
