## Der Posteingang

inbox-empty = Nichts wartet, und kein Lauf ist fertig.
inbox-notification = Es liegt in Snotras Posteingang.
inbox-unknown-card = Im Posteingang wartet keine Karte „{ $card }“. Vielleicht ist sie beantwortet oder durch eine neuere ersetzt.
inbox-changed-since = Seit dies zuerst gezeigt wurde, hat sich etwas geändert, also hat deine Antwort nicht gezählt. So steht es jetzt.
inbox-ended-call = Das kam mitten in einem Schritt auf, der deshalb beendet wurde. Deine Antwort gilt für seinen nächsten Versuch.
inbox-interrupted = Dieser Lauf wurde unterbrochen. Damit weitermachen?
inbox-interrupted-means = Deine bisherigen Antworten gelten weiter, und kein Schritt läuft ein zweites Mal.
step-paused = pausiert für den Posteingang
chat-paused-for-inbox = Hier hat die Runde für eine Antwort im Posteingang pausiert.
run-working = Arbeitet
run-done = Fertig
run-waiting = Wartet auf dich
run-stopped = Gestoppt
run-limited = An seiner Grenze beendet
run-failed = Fehlgeschlagen
run-unknown = Im Posteingang liegt kein Lauf „{ $chat }“.
run-unsigned = Der Eintrag des Laufs „{ $chat }“ ist nicht so, wie Snotra ihn gespeichert hat, also kann der Lauf nicht weitergehen. Verwirf ihn; sein Chat und seine Änderungen bleiben.
run-at-work = Der Lauf im Chat „{ $chat }“ arbeitet gerade. Warte auf ihn oder stoppe ihn zuerst.
run-not-at-work = Im Chat „{ $chat }“ arbeitet kein Lauf.
cli-run-stopping = Der Lauf wird gestoppt.
ui-run-stop = Stoppen
run-undo-nothing = Von diesem Lauf war nichts mehr rückgängig zu machen.
run-undo-conflict = { $path } wurde seitdem geändert, also wurde die Runde mit dieser Datei nicht rückgängig gemacht. Mach sie im Chat des Laufs rückgängig; dort kannst du wählen, was mit der Datei geschieht.
cli-run-waits = Die Runde wartet auf deine Antwort. „snotra inbox“ zeigt dies erneut.
cli-run-ended = Der Lauf ist beendet.
cli-run-dismissed = Er ist aus dem Posteingang genommen. Sein Chat und seine Änderungen bleiben.
cli-inbox-finished = Behalte die Änderungen eines Laufs mit „snotra inbox dismiss CHAT“, oder nimm sie mit „snotra inbox undo CHAT“ zurück.

## Aufgaben

loosen-task = Eine Aufgabe arbeitet in { $folder }, während niemand zusieht. Sie startet: { $when }
loosen-task-message = Ihre Nachricht: { $message }
task-by-hand = Von Hand
task-every = Nach dem Zeitplan „{ $when }“
task-on-arrival = Wenn Dateien in { $directory } ankommen
task-mode = Modus: { $mode }. { $means }
task-grant = Ohne Nachfrage erlaubt: { $rule }
task-model = Modell: { $model }
task-budget = Budget für jeden Lauf: { $limits }
task-paused = Pausiert
task-next = Nächster Lauf: { $time }
task-last = Zuletzt: { $time } ({ $end })
task-arrived = { $count ->
    [one] Diese Datei ist angekommen:
   *[other] Diese { $count } Dateien sind angekommen:
}
task-unknown = Es gibt keine Aufgabe „{ $task }“. „snotra task list“ zeigt sie.
task-at-work = Diese Aufgabe arbeitet gerade, und ihre Läufe überschneiden sich nie.
task-waits = Der letzte Lauf dieser Aufgabe wartet im Posteingang. Beantworte oder verwirf ihn zuerst.
task-too-long = Die Nachricht einer Aufgabe darf { $count } Zeichen haben. Schreib längere Anweisungen in eine Datei und nenne diese.
task-holds-key = Die Nachricht enthält einen deiner Schlüssel, und den darf eine Aufgabe nicht speichern.
task-bad-schedule = „{ $when }“ ist kein Zeitplan, den Snotra versteht. Schreib ihn wie „Freitag 17:00“, „werktags 8:30“, „täglich 18:00“, „monatlich am 1. 9:00“ oder „2 Stunden“.
task-bad-directory = „{ $directory }“ ist kein Verzeichnis in diesem Ordner, in das Snotra sehen darf.
task-no-scheduler = Die Zeitsteuerung des Systems kennt diese Aufgabe nicht. Sie startet nur, solange Snotras Fenster offen ist, oder wenn du „snotra task due“ ausführst.
task-scheduler-said = Die Zeitsteuerung meldet: { $cause }
task-key-in-environment = Der Schlüssel für { $name } stammt aus einer Variablen, die die Zeitsteuerung des Systems nicht hat. Speichere ihn mit „snotra key set { $name }“.
task-proposal-title = Eine Aufgabe vorschlagen: { $prompt }
ui-tool-propose_task = Eine Aufgabe vorschlagen
cli-task-proposed = Um die vorgeschlagene Aufgabe hinzuzufügen, führe dies im Ordner aus:
    { $command }
cli-inbox-question = Setze deine Antwort ans Ende: snotra inbox answer { $card } once "…"
cli-no-tasks = Es gibt keine Aufgaben. Füge eine hinzu mit: snotra task add --every "Freitag 17:00" "Lege die neuen Rechnungen ab."
cli-task-added = Die Aufgabe ist hinzugefügt. Probiere sie gleich mit „snotra task run { $task }“ aus.
cli-task-next = Zum ersten Mal ist sie am { $time } fällig.
cli-task-paused = Die Aufgabe ist pausiert.
cli-task-resumed = Die Aufgabe ist wieder eingeschaltet.
cli-task-removed = Die Aufgabe ist entfernt. Ihre Chats bleiben.

## Budgets

budget-thousands-mark = .
budget-unlimited = keine Grenze
budget-tokens = { $number } Tokens
budget-steps = { $count ->
    [one] { $number } Schritt
   *[other] { $number } Schritte
}
budget-chat = Budget für jeden Chat
budget-task = Budget für jeden Lauf einer neuen Aufgabe
budget-month = Budget für einen Monat
budget-reached-run = Dieser Lauf hat sein Budget erreicht: { $limit }. Für noch einmal so viel weitermachen?
budget-reached-chat = Dieser Chat hat sein Budget erreicht: { $limit }. Diese Runde für höchstens noch einmal so viel fortsetzen?
budget-reached-month = Das Budget dieses Monats ist aufgebraucht: { $limit }. Diese Runde für höchstens noch einmal so viel fortsetzen?
budget-no-price = Der Preis von { $model } ist unbekannt, also kann die Kostengrenze dafür nicht greifen. Grenzen für Tokens und Schritte greifen. Du kannst den Preis in settings.toml eintragen.
budget-ended = Die Runde hat an ihrem Budget geendet.
cli-run-budget = Die Runde hat vor ihrem Ende ein Budget erreicht. Weiter geht es mit: snotra run --continue "Mach weiter." „snotra budget“ zeigt die Budgets in den Einstellungen.

## Verbrauch

usage-by-day = Tag
usage-by-month = Monat
usage-by-model = Modell
usage-by-folder = Ordner
usage-by-task = Aufgabe
usage-cost = Kosten
usage-tokens = Tokens
usage-steps = Schritte
usage-total = Summe
usage-this-month = Diesen Monat verbraucht
usage-no-task = Chats außerhalb von Aufgaben
usage-removed-task = Eine entfernte Aufgabe ({ $task })
usage-cost-at-least = mindestens { $amount }
usage-cost-unknown = unbekannt
usage-none = { $count ->
    [one] Heute wurde nichts verbraucht.
   *[other] In den letzten { $count } Tagen wurde nichts verbraucht.
}

## Hilfe

help--max-cost = Was es höchstens kosten darf, in US-Dollar
help--max-tokens = Wie viele Tokens es höchstens senden und empfangen darf
help--max-steps = Wie viele Antworten Modelle höchstens geben dürfen
help-usage = Kosten und Tokens im Lauf der Zeit zeigen, oder nach Modell, Ordner oder Aufgabe
help-usage--by = Wonach summiert wird, wenn nicht nach dem Tag
help-usage--days = Wie viele Tage zurück, wenn nicht 30
help-budget = Die Budgets für einen Chat, eine Aufgabe und einen Monat zeigen oder setzen
help-budget-set = Ein Budget ersetzen. Eine weggelassene Grenze entfällt; bei Aufgaben gilt dann die Vorgabe
help-budget-set--period = Welches Budget
help-run--wait = Karten im Posteingang warten lassen, um sie später zu beantworten
help-task = Arbeit einrichten, die läuft, während du weg bist
help--task = Die ID der Aufgabe
help-task-add = Eine Aufgabe für diesen Ordner hinzufügen und ihre ID ausgeben
help-task-add--every = Wann sie läuft, etwa "Freitag 17:00", "werktags 8:30" oder "2 Stunden"
help-task-add--on-arrival = Sie ausführen, wenn Dateien in diesem Verzeichnis ankommen
help-task-add--mode = Ihr Modus, wenn nicht der des Ordners
help-task-add--allow-command = Ihr Befehle erlauben, die mit diesen Wörtern beginnen
help-task-add--allow-path = Ihr Änderungen an passenden Dateien erlauben
help-task-add--allow-host = Ihren Befehlen Verbindungen zu diesem Host erlauben
help-task-add--prompt = Die Nachricht, mit der jeder Lauf beginnt
help-task-list = Die Aufgaben aller Ordner auflisten
help-task-run = Eine Aufgabe jetzt ausführen
help-task-pause = Eine Aufgabe nicht mehr von selbst starten lassen
help-task-resume = Die Pause einer Aufgabe beenden
help-task-remove = Eine Aufgabe entfernen
help-task-due = Die fälligen Aufgaben ausführen. Die Zeitsteuerung des Systems tut das für dich
help-task-due--profile = Das Profil, wenn nicht das übliche
help-inbox = Wartende Karten und fertige Läufe aller Ordner zeigen
help-inbox-answer = Eine Karte beantworten und mit ihrer Runde weitermachen
help-inbox-answer--card = Die ID der Karte
help-inbox-answer--choice = Deine Antwort
help-inbox-answer--text = Für das Modell: warum du ablehnst, oder die Antwort auf seine Frage
help-inbox-answer--scope = Für chat und always: welcher Umfang der Karte, wenn nicht der erste
help-inbox-runs = Dieselbe Liste. Mit --json enthält sie die Läufe, nicht nur ihre Karten
help-inbox-stop = Einen Lauf stoppen, der gerade arbeitet
help-inbox-stop--chat = Der Chat des Laufs
help-inbox-dismiss = Einen Lauf aus dem Posteingang nehmen und seine Änderungen behalten
help-inbox-dismiss--chat = Der Chat des Laufs
help-inbox-undo = Alles rückgängig machen, was ein Lauf geändert hat, und ihn aus dem Posteingang nehmen
help-inbox-undo--chat = Der Chat des Laufs

## Das Fenster

ui-page-inbox = Posteingang
ui-page-tasks = Aufgaben
ui-page-usage = Verbrauch & Budgets
ui-inbox-lead = Worauf deine Aufgaben warten und was sie getan haben, in allen Ordnern.
ui-inbox-count-waiting = { $count ->
    [one] { $count } wartet
   *[other] { $count } warten
}
ui-inbox-count-finished = { $count } fertig
ui-inbox-group-waiting = Wartet auf dich
ui-inbox-group-working = In Arbeit
ui-inbox-group-finished = Fertig
ui-inbox-chat-waits = Dieser Chat wartet auf eine Antwort im Posteingang. Eine Nachricht hier zieht seine Frage zurück.
ui-inbox-open = Posteingang öffnen
ui-run-keep = Änderungen behalten
ui-run-undo = Änderungen rückgängig machen
ui-run-dismiss = Erledigt
ui-run-end = Diesen Lauf beenden
ui-run-open = Chat öffnen
ui-run-file-created = Neu:
ui-run-file-changed = Geändert:
ui-run-file-moved = Verschoben:
ui-run-file-deleted = Gelöscht:
ui-run-file-set_aside = Beiseitegelegt:
ui-run-more-files = Der Chat nennt { $count } weitere.
ui-tasks-lead = Eine Aufgabe läuft von selbst, auch wenn dieses Fenster geschlossen ist. Was sie fragen muss, wartet im Posteingang.
ui-no-tasks = Es gibt noch keine Aufgaben.
ui-task-new = Neue Aufgabe in „{ $folder }“
ui-task-prompt = Was soll Snotra tun?
ui-task-prompt-example = Lege die neuen Rechnungen ab und trage sie in die Tabelle ein.
ui-task-starts = Sie startet
ui-task-start-every = Nach Zeitplan
ui-task-start-arrival = Wenn Dateien ankommen
ui-task-start-by_hand = Von Hand
ui-task-when = Zeitplan
ui-task-when-example = Freitag 17:00
ui-task-when-means = Etwa „Freitag 17:00“, „werktags 8:30“, „täglich 18:00“, „monatlich am 1. 9:00“ oder „2 Stunden“.
ui-task-next-times = Als Nächstes: { $times }
ui-task-directory = Der Unterordner, in dem sie ankommen
ui-task-directory-example = Scans
ui-task-mode = Modus
ui-task-cards-wait = Ihre Fragen warten im Posteingang.
ui-task-more = Freigaben, Modell und Budget
ui-task-paths = Dateien, die sie ohne Nachfrage ändern darf, ein Muster je Zeile
ui-task-commands = Befehle, die sie ausführen darf
ui-task-hosts = Hosts, die ihre Befehle erreichen dürfen
ui-task-model = Modell
ui-task-budget = Budget für jeden Lauf
ui-task-add = Aufgabe hinzufügen…
ui-task-run = Jetzt ausführen
ui-task-pause = Pausieren
ui-task-resume = Fortsetzen…
ui-task-remove = Entfernen
ui-task-remove-question = Diese Aufgabe entfernen?
ui-task-remove-means = Ihre Chats und deren Änderungen bleiben. Ein wartender Lauf wird beendet.
ui-task-proposed = Snotra schlägt eine Aufgabe vor. Nichts läuft, solange du sie nicht hinzufügst.
ui-task-review = Ansehen
ui-task-decline = Nein, danke
ui-spending-lead = Snotras eigene Zählung für alle Ordner. Die Rechnung deines Anbieters kann abweichen.
ui-spending-range = Zeitraum
ui-spending-days = { $count } Tage
ui-spending-measure = Das Diagramm zeigt
ui-spending-grouping = Summiert nach
ui-spending-chart = Verbrauch im Lauf der Zeit. Die Tabelle nach Tag hat dieselben Zahlen.
ui-budgets = Budgets
ui-budgets-means = An einer Grenze fragt Snotra, bevor es weitermacht. Ein Schritt ist eine Antwort eines Modells.
ui-budget-limit-cost = Kosten in US-Dollar
ui-budget-limit-tokens = Tokens
ui-budget-limit-steps = Schritte
ui-budget-share = { $share } des Budgets
ui-budget-no-price = Einige Preise sind unbekannt, also kann die Kostengrenze nicht für alles greifen. Eine Grenze für Tokens greift.
ui-budgets-save = Budgets speichern
ui-budgets-saved = Gespeichert. Sie gelten ab der nächsten Runde.
