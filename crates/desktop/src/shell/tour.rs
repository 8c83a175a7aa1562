//! The tour: an app of its own, which takes the user's place for as long as its folder is open.

use std::sync::Arc;

use app::tour::{Action, Tour};
use app::{Asker, Serve};
use catalogue::t;
use protocol::Problem;

use super::Shell;
use super::requests::{OpenFolder, PassTourStop, ShowTourStop, StartTour, TourAction, TourStop};

impl Shell {
    /// Ends the tour, if there is one, and removes its folder.
    pub(super) async fn end_tour(&self) {
        let tour = self.tour.lock().take();
        if let Some(tour) = tour {
            tour.app().shut_down().await;
        }
    }
}

impl Serve<StartTour> for Shell {
    async fn serve(&self, _: StartTour) -> Result<OpenFolder, Problem> {
        let (tour, events) = Tour::start(Asker::Dialog)?;
        self.end_tour().await;
        self.inbox.follow(events, self.window.clone());
        *self.open.lock() = tour.app().clone();
        *self.tour.lock() = Some(Arc::new(tour));
        self.folder()
    }
}

impl Serve<PassTourStop> for Shell {
    async fn serve(&self, _: PassTourStop) -> Result<(), Problem> {
        self.tour.lock().as_ref().ok_or_else(|| t!("folder-none"))?.go_on();
        Ok(())
    }
}

impl Serve<ShowTourStop> for Shell {
    async fn serve(&self, _: ShowTourStop) -> Result<TourStop, Problem> {
        let tour = self.tour.lock().clone().ok_or_else(|| t!("folder-none"))?;
        let Some(stop) = tour.stop(tour.position()).await else {
            return Ok(TourStop {
                title: t!("ui-tour-over"),
                text: tour.farewell(),
                action: TourAction::Leave,
            });
        };
        let action = match stop.action {
            Action::Say(message) => TourAction::Say { message },
            Action::Block(path) => TourAction::Block { path },
            Action::Undo => TourAction::Undo,
            Action::Nothing => TourAction::Nothing,
        };
        Ok(TourStop { title: stop.title, text: stop.text, action })
    }
}
