//! The games of a calendar that are still to be played.

use std::{collections::BTreeMap, iter::Peekable};

use crate::{calendar::Calendar, schedule::Fixture};

/// Games are struck off in about the order of their numbers, so it stays small.
pub(crate) struct Agenda {
    /// By number. They all come before the rest.
    passed_over: BTreeMap<u64, Fixture>,
    rest: Peekable<Box<dyn Iterator<Item = Fixture> + Send>>,
}

impl Agenda {
    pub(crate) fn of(calendar: Calendar) -> Self {
        let fixtures: Box<dyn Iterator<Item = Fixture> + Send> = Box::new(calendar.fixtures());
        Self { passed_over: BTreeMap::new(), rest: fixtures.peekable() }
    }

    /// `None` if that game is not on it.
    pub(crate) fn strike_off(&mut self, number: u64) -> Option<Fixture> {
        while let Some(fixture) = self.rest.next_if(|fixture| fixture.number <= number) {
            self.passed_over.insert(fixture.number, fixture);
        }
        self.passed_over.remove(&number)
    }

    pub(crate) fn into_fixtures(self) -> impl Iterator<Item = Fixture> + Send {
        self.passed_over.into_values().chain(self.rest)
    }
}
