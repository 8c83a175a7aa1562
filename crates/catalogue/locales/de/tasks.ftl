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
