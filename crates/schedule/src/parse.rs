//! Reads a schedule in English or German. Tasks store their words, so what a spelling means must never change.

use std::str::FromStr;

use jiff::civil::{Time, Weekday};
use jiff::tz::TimeZone;

use crate::{Days, Kind, Schedule};

/// The time of a schedule that names only days.
const MORNING: Time = Time::constant(9, 0, 0, 0);
const MINUTES_IN_A_DAY: i64 = 24 * 60;

const FILLERS: &str = "every each at on the of and jeden jede jedes alle um am im des und";

/// The names of each day, from Monday on. Each may also end in an s.
const WEEKDAYS: [&str; 7] = [
    "monday mon montag mo",
    "tuesday tue dienstag di",
    "wednesday wed mittwoch mi",
    "thursday thu thur donnerstag do",
    "friday fri freitag fr",
    "saturday sat samstag sonnabend sa",
    "sunday sun sonntag so",
];

/// The words are no schedule, or could mean more than one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotUnderstood;

/// What the words have said so far.
#[derive(Default)]
struct Parts {
    minutes: Option<i64>,
    daily: bool,
    weekly: bool,
    monthly: bool,
    weekdays: Vec<Weekday>,
    days_of_month: Vec<i8>,
    times: Vec<Time>,
    zone: Option<TimeZone>,
}

impl FromStr for Schedule {
    type Err = NotUnderstood;

    fn from_str(text: &str) -> Result<Self, NotUnderstood> {
        let (mut parts, mut words) = (Parts::default(), Vec::<String>::new());
        for word in text.split([' ', ',', '\t']).filter(|word| !word.is_empty()) {
            let lower = word.to_lowercase();
            if word.contains('/') || lower == "utc" {
                let earlier = parts.zone.replace(TimeZone::get(word).map_err(|_| NotUnderstood)?);
                earlier.map_or(Ok(()), |_| Err(NotUnderstood))?;
                continue;
            }
            // A unit belongs to the number before it: "5 pm", "17 Uhr", "2 hours".
            let is_unit = is_among(&lower, "am pm uhr") || minutes_of_unit(&lower).is_some();
            match words.last_mut().filter(|last| is_unit && last.ends_with(|end: char| end.is_ascii_digit()))
            {
                Some(number) => number.push_str(&lower),
                None if is_among(&lower, FILLERS) => {}
                None => words.push(lower),
            }
        }
        words.iter().try_for_each(|word| parts.take(word)).and_then(|()| parts.finish()).ok_or(NotUnderstood)
    }
}

impl Parts {
    fn take(&mut self, word: &str) -> Option<()> {
        let (number, unit) =
            word.split_at(word.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(word.len()));
        match word {
            "day" | "daily" | "tag" | "täglich" => self.daily = true,
            "week" | "weekly" | "woche" | "wöchentlich" => self.weekly = true,
            "month" | "monthly" | "monat" | "monats" | "monatlich" => self.monthly = true,
            "last" | "letzten" | "letzter" => self.days_of_month.push(31),
            "weekday" | "weekdays" | "werktag" | "werktags" | "wochentags" => {
                self.weekdays.extend(weekdays("mon-fri")?)
            }
            _ if let Some(days) = weekdays(word) => self.weekdays.extend(days),
            _ if let Some(each) = minutes_of_unit(unit) => {
                let count = if number.is_empty() { 1 } else { number.parse::<u16>().ok()?.into() };
                let minutes = Some(each * count).filter(|minutes| (1..=MINUTES_IN_A_DAY).contains(minutes));
                self.minutes = Some(minutes.filter(|_| self.minutes.is_none())?);
            }
            _ if is_among(unit, "st nd rd th .") || unit.is_empty() && self.monthly => {
                self.days_of_month.push(number.parse().ok().filter(|day| (1..=31).contains(day))?);
            }
            _ => self.times.push(time(word)?),
        }
        Some(())
    }

    fn finish(mut self) -> Option<Schedule> {
        let by_week = self.weekly || !self.weekdays.is_empty();
        let by_month = self.monthly || !self.days_of_month.is_empty();
        let by_clock = by_week || by_month || self.daily || !self.times.is_empty();
        let days = match (self.minutes, by_week, by_month) {
            (Some(minutes), ..) => return (!by_clock).then_some(Schedule(Kind::Interval(minutes))),
            (None, true, true) => return None,
            (None, true, false) if self.weekdays.is_empty() => Days::OfWeek(vec![Weekday::Monday]),
            (None, true, false) => Days::OfWeek(self.weekdays),
            (None, false, true) if self.days_of_month.is_empty() => Days::OfMonth(vec![1]),
            (None, false, true) => Days::OfMonth(self.days_of_month),
            (None, false, false) => by_clock.then_some(Days::All)?,
        };
        if self.times.is_empty() {
            self.times.push(MORNING);
        }
        Some(Schedule(Kind::Clock { days, times: self.times, zone: self.zone }))
    }
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|one| one == word)
}

fn minutes_of_unit(unit: &str) -> Option<i64> {
    let units = [("m min minute minutes minuten", 1), ("h hour hours hourly stunde stunden stündlich", 60)];
    units.into_iter().find(|(names, _)| is_among(unit, names)).map(|(_, minutes)| minutes)
}

/// One day of the week, or a range such as `mon-fri`.
fn weekdays(word: &str) -> Option<Vec<Weekday>> {
    let day = |name: &str| {
        let is_it = |names: &&str| is_among(name, names) || is_among(name.trim_end_matches('s'), names);
        Weekday::from_monday_zero_offset(WEEKDAYS.iter().position(is_it)? as i8).ok()
    };
    let (first, last) = word.split_once(['-', '–']).unwrap_or((word, word));
    let (first, last) = (day(first)?, day(last)?);
    Some(first.cycle_forward().take(first.until(last) as usize + 1).collect())
}

/// `17:00`, `17.00`, `17uhr` or `5:30pm`. A bare number could be a day.
fn time(word: &str) -> Option<Time> {
    let (clock, suffix) = word.split_at(word.find(char::is_alphabetic).unwrap_or(word.len()));
    let (hour, minute) = clock.split_once([':', '.']).or((!suffix.is_empty()).then_some((clock, "00")))?;
    let hour = match (hour.parse::<i8>().ok()?, suffix) {
        (hour, "" | "uhr") => hour,
        (hour @ 1..=12, "am") => hour % 12,
        (hour @ 1..=12, "pm") => hour % 12 + 12,
        _ => return None,
    };
    Time::new(hour, minute.parse().ok().filter(|_| minute.len() == 2)?, 0, 0).ok()
}
