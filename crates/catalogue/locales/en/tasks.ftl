## Budgets

budget-thousands-mark = ,
budget-unlimited = no limit
budget-tokens = { $number } tokens
budget-steps = { $count ->
    [one] { $number } step
   *[other] { $number } steps
}
budget-chat = Budget for each chat
budget-task = Budget for each run of a new task
budget-month = Budget for a month
budget-reached-run = This run has reached its budget of { $limit }. Go on for as much again?
budget-reached-chat = This chat has reached its budget of { $limit }. Go on with this turn, for as much again at most?
budget-reached-month = This month’s budget of { $limit } is used up. Go on with this turn, for as much again at most?
budget-no-price = The price of { $model } is unknown, so the cost limit cannot hold for it. Limits on tokens and steps do. You can enter the price in settings.toml.
budget-ended = The turn ended at its budget.
cli-run-budget = The turn reached a budget before its end. Go on with: snotra run --continue "Go on." “snotra budget” shows the budgets in the settings.

## Usage

usage-by-day = Day
usage-by-month = Month
usage-by-model = Model
usage-by-folder = Folder
usage-by-task = Task
usage-cost = Cost
usage-tokens = Tokens
usage-steps = Steps
usage-total = Total
usage-this-month = Used this month
usage-no-task = Chats outside tasks
usage-cost-at-least = at least { $amount }
usage-cost-unknown = unknown
usage-none = { $count ->
    [one] Nothing was used today.
   *[other] Nothing was used in the last { $count } days.
}

## Help

help--max-cost = The most that it may cost, in US dollars
help--max-tokens = The most tokens that it may send and receive
help--max-steps = The most answers that models may give
help-usage = Show cost and tokens over time, or by model, folder or task
help-usage--by = What to sum up by, if not the day
help-usage--days = How many days to look back, if not 30
help-budget = Show or set the budgets for a chat, a task and a month
help-budget-set = Replace one budget. A limit that is left out is lifted, or for tasks goes back to its default
help-budget-set--period = Which budget
