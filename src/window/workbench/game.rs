//! Getting a game ready for the chair: replaying its term, and giving it a file. This is the last
//! that is seen of that term.

use std::convert::identity;
use std::path::PathBuf;
use std::sync::Arc;

use oblong::chair::Game;
use oblong::sim::save_to_play_again;
use oblong::sim::{Save, Term};
use oblong::store::game_file::GameFile;
use oblong::store::state::CurrentGame;

use super::dialog::settings::random_seed;
use super::screen::Begin;
use super::workspace::{TermId, Workspace};
use super::{Done, Workbench};
use crate::window::chair::Chair;
use crate::window::context::Context;

pub struct Prepared {
    term: Term,
    /// The file that it was left in, if it is not new.
    file: Option<PathBuf>,
    /// The open term that it is a branch of.
    parent: Option<TermId>,
}

pub fn start(workbench: &mut Workbench, begin: Begin, context: &mut Context) -> Option<()> {
    let is_fresh = matches!(begin, Begin::Fresh(_));
    let (mut file, mut parent, mut kin) = (None, None, None);
    let mut save = match begin {
        Begin::Cancel => return None,
        Begin::New(save) | Begin::Fresh(save) => *save,
        Begin::From(id, hour) | Begin::Afresh(id, hour) => {
            let seed = matches!(begin, Begin::Afresh(..)).then(random_seed);
            parent = Some(id);
            let term = &workbench.workspace.as_ref()?.terms[id].term;
            kin = Some(term.clone());
            save_to_play_again(term, hour, seed)
        }
        Begin::Resume => match Save::load(file.insert(context.state.game.as_ref()?.file.clone())) {
            Ok(save) => save,
            Err(error) => {
                context.state.game = None;
                context
                    .notices
                    .failed("Your term cannot be taken up again.", &error);
                return None;
            }
        },
    };
    // A game that was begun in an earlier release goes on in that one's city. A designer's goes on
    // in the edited one.
    let own = context
        .city_folder()
        .is_none()
        .then(|| context.other_city_of(&save))
        .flatten();
    let city = own.map_or_else(|| context.city.clone(), |found| Arc::new(found.city));
    workbench.spawn("Living the years before", context, move |worker| {
        if is_fresh {
            save.seed = Game::fair_seed(&city, &save);
        }
        let term = kin.map_or_else(|| Term::prepare(city, &save), |kin| kin.fork(&save));
        Some(Done::Game(Box::new(Prepared {
            term: worker.replay(term, identity)?,
            file,
            parent,
        })))
    });
    Some(())
}

pub fn finish(
    Prepared { term, file, parent }: Prepared,
    workspace: Option<&Workspace>,
    context: &mut Context,
) -> Option<Box<Chair>> {
    let shows_all = context
        .state
        .game
        .as_ref()
        .filter(|_| file.is_some())
        .and_then(|game| game.shows_all);
    let create = || {
        let parent = parent
            .zip(workspace)
            .map(|(id, workspace)| workspace.terms[id].file_for_branches(&context.data));
        GameFile::create(term.save(), parent.transpose()?.as_deref(), &context.data)
    };
    let file = file.map_or_else(create, GameFile::open);
    let file = file
        .map_err(|error| {
            context.notices.failed(
                "The term is not begun, since it could not be saved.",
                &error,
            )
        })
        .ok()?;
    context.notices.problems.extend(term.notes());
    context.state.note_opened(&file.path);
    context.keep_a_copy_of(term.city());
    context.state.game = Some(CurrentGame {
        file: file.path.clone(),
        is_in_chair: true,
        shows_all,
        is_assigned: file.held.assignment().is_some(),
    });
    // The file has the name and the parent that it was given in being written.
    Some(Box::new(Chair::new(
        Game::new(term.lived_as(&file.held)),
        file,
        context,
    )))
}
