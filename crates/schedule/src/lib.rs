//! Schedules in words, and the system's schedulers.
//!
//! A [`Schedule`] is read from words such as "Friday 17:00", and says when it is next due. The system's scheduler is
//! told none of that: a [`system::Wakeup`] only starts Snotra every few minutes, which then looks what is due. So
//! summer time, missed runs and overlaps are handled once, and in the same way on every system.

mod parse;
pub mod system;

use jiff::civil::{Date, Time, Weekday};
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};
pub use parse::NotUnderstood;

/// When something recurs.
#[derive(Clone, Debug)]
pub struct Schedule(Kind);

#[derive(Clone, Debug)]
enum Kind {
    /// Every so many minutes.
    Interval(i64),
    /// At times of the clock, in a zone or else in the computer's.
    Clock { days: Days, times: Vec<Time>, zone: Option<TimeZone> },
}

#[derive(Clone, Debug)]
enum Days {
    All,
    OfWeek(Vec<Weekday>),
    /// A day past the end of a month stands for its last.
    OfMonth(Vec<i8>),
}

impl Days {
    fn include(&self, date: Date) -> bool {
        match self {
            Self::All => true,
            Self::OfWeek(days) => days.contains(&date.weekday()),
            Self::OfMonth(days) => days.iter().any(|day| (*day).min(date.days_in_month()) == date.day()),
        }
    }
}

impl Schedule {
    /// The first time after `since` at which it is due, on a computer in the zone `local`.
    ///
    /// A time that summer time skips is due an hour later, and one that comes twice is due only the first time.
    pub fn next_after(&self, since: Timestamp, local: &TimeZone) -> Option<Timestamp> {
        match &self.0 {
            Kind::Interval(minutes) => {
                let seconds = minutes * 60;
                Timestamp::from_second((since.as_second().div_euclid(seconds) + 1) * seconds).ok()
            }
            Kind::Clock { days, times, zone } => {
                let zone = zone.as_ref().unwrap_or(local);
                let dates = zone.to_datetime(since).date().series(Span::new().days(1)).take(40);
                let moments = dates
                    .filter(|date| days.include(*date))
                    .flat_map(|date| times.iter().map(move |time| date.to_datetime(*time)));
                moments.filter_map(|moment| zone.to_timestamp(moment).ok()).filter(|due| *due > since).min()
            }
        }
    }

    /// Every how many minutes, counted from the full hour, someone must look in order to be on time: 15, 5 or 1.
    /// Every zone is a multiple of 15 minutes from every other.
    pub fn precision(&self) -> u8 {
        let is_on = |step: &u8| match &self.0 {
            Kind::Interval(minutes) => minutes % i64::from(*step) == 0,
            Kind::Clock { times, .. } => times.iter().all(|time| time.minute().unsigned_abs() % step == 0),
        };
        [15, 5].into_iter().find(is_on).unwrap_or(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The next two times after `since`, in UTC, on a computer in Berlin.
    fn next(words: &str, since: &str) -> [String; 2] {
        let (schedule, berlin) =
            (words.parse::<Schedule>().unwrap(), TimeZone::get("Europe/Berlin").unwrap());
        let first = schedule.next_after(format!("{since}Z").parse().unwrap(), &berlin).unwrap();
        [first, schedule.next_after(first, &berlin).unwrap()]
            .map(|due| due.strftime("%m-%d %H:%M").to_string())
    }

    #[test]
    fn words_in_both_languages_give_their_times() {
        // A Wednesday, at 13:00 in Berlin.
        let since = "2027-01-06T12:00";
        for (spellings, expected) in [
            (
                &[
                    "Friday 17:00",
                    "every fri at 5pm",
                    "Fridays 5:00 PM",
                    "jeden Freitag um 17 Uhr",
                    "freitags 17.00",
                ][..],
                ["01-08 16:00", "01-15 16:00"],
            ),
            (&["day 8:30", "daily 08:30", "8:30", "täglich 8:30"], ["01-07 07:30", "01-08 07:30"]),
            (&["day", "9am"], ["01-07 08:00", "01-08 08:00"]),
            (&["day 12am"], ["01-06 23:00", "01-07 23:00"]),
            (&["day 9:00 and 17:00"], ["01-06 16:00", "01-07 08:00"]),
            (&["Mon, Thu 9:00", "Montag und Donnerstag"], ["01-07 08:00", "01-11 08:00"]),
            (&["Fri-Mon 9:00"], ["01-08 08:00", "01-09 08:00"]),
            (&["weekday 13:00", "werktags 13:00", "Mo-Fr 13:00"], ["01-07 12:00", "01-08 12:00"]),
            (&["week", "Monday"], ["01-11 08:00", "01-18 08:00"]),
            (&["month", "1st of the month", "monatlich am 1."], ["02-01 08:00", "03-01 08:00"]),
            (&["31st 9:00", "last day of the month", "month 31"], ["01-31 08:00", "02-28 08:00"]),
            (&["hour", "hourly", "60 minutes", "1h", "stündlich"], ["01-06 13:00", "01-06 14:00"]),
            (&["15 minutes", "15m", "alle 15 Minuten"], ["01-06 12:15", "01-06 12:30"]),
            (&["Friday 17:00 America/New_York"], ["01-08 22:00", "01-15 22:00"]),
            (&["Friday 17:00 UTC"], ["01-08 17:00", "01-15 17:00"]),
        ] {
            for words in spellings {
                assert_eq!(next(words, since), expected, "{words}");
            }
        }
    }

    #[test]
    fn summer_time_neither_skips_nor_doubles_a_run() {
        assert_eq!(next("Friday 17:00", "2027-03-25T00:00"), ["03-26 16:00", "04-02 15:00"]);
        assert_eq!(next("day 2:30", "2027-03-27T12:00"), ["03-28 01:30", "03-29 00:30"]);
        assert_eq!(next("day 2:30", "2027-10-30T12:00"), ["10-31 00:30", "11-01 01:30"]);
    }

    #[test]
    fn what_could_mean_something_else_is_refused() {
        let unclear = [
            "",
            "every",
            "Fryday",
            "Friday 25:00",
            "Friday 17",
            "13pm",
            "2 weeks",
            "3 days",
            "last Friday",
            "1st Monday",
            "0 minutes",
            "25 hours",
            "hour Friday",
            "32nd",
            "day Mars/Olympus",
            "0 17 * * 5",
            "month Friday",
            "1 2 hours",
        ];
        for words in unclear {
            assert!(words.parse::<Schedule>().is_err(), "{words}");
        }
    }

    #[test]
    fn nobody_looks_more_often_than_needed() {
        let precision = |words: &str| words.parse::<Schedule>().unwrap().precision();
        assert_eq!(["17:45", "17:10", "17:11", "hour", "10 minutes"].map(precision), [15, 5, 1, 15, 5]);
    }
}
