//! What the variable would have been without each loop in the tables, worked out in the background.

use std::time::Duration;

use iced::Task;
use oblong::internal::{CutEffect, LoopId, cut_effect, cut_to_ask};
use oblong::{Change, Span, VariableId};

use super::tables::Table;
use super::{Held, Question};
use crate::workspace::background::{self, Job, Step};

/// A drag or a turn of the wheel asks many times a second, and only the last asking is worth a replay.
const SETTLING: Duration = Duration::from_millis(120);

#[derive(Default)]
pub struct Cuts {
    answers: Vec<Answer>,
    job: Option<Job>,
}

#[derive(Debug, Clone, PartialEq)]
struct Asked {
    term: Held,
    variable: VariableId,
    span: Span,
    cut_loop: LoopId,
}

#[derive(Debug, Clone)]
pub struct Answer {
    asked: Asked,
    /// None if the loop cannot be cut there.
    effect: Option<CutEffect>,
}

impl Asked {
    fn new(question: &Question, pane: usize, cut_loop: LoopId) -> Asked {
        Asked { term: question.terms[pane].clone(), variable: question.variable, span: question.focus, cut_loop }
    }
}

impl Cuts {
    /// Forgets answers that are no longer wanted, and starts on those that are missing.
    pub(super) fn ask(&mut self, question: &Question, tables: &[Table]) -> Task<Step<Answer>> {
        let mut wanted: Vec<(usize, Asked)> = Vec::new();
        for table in tables {
            let loops = table
                .lines
                .iter()
                .enumerate()
                .filter_map(|(rank, line)| Some((rank, Asked::new(question, table.pane?, line.cut_loop?))));
            wanted.extend(loops.filter(|(_, asked)| wanted.iter().all(|known| known.1 != *asked)).collect::<Vec<_>>());
        }
        wanted.sort_by_key(|each| each.0);
        self.answers.retain(|answer| wanted.iter().any(|each| each.1 == answer.asked));
        wanted.retain(|each| self.answers.iter().all(|answer| answer.asked != each.1));
        self.job = None;
        if wanted.is_empty() {
            return Task::none();
        }
        let (job, task) = background::start(move |worker| {
            std::thread::sleep(SETTLING);
            for (_, asked) in wanted {
                worker.report(0.0)?;
                let term = &asked.term.0;
                let effect =
                    match term.changed_save(&Change::Cut(cut_to_ask(term, asked.cut_loop, asked.variable, asked.span)))
                    {
                        Ok(mut save) => {
                            save.hour = save.hour.min(term.recorded(asked.span).end);
                            let without = worker.replay(term.fork(&save))?;
                            Some(cut_effect(term, &without, asked.variable, asked.span))
                        }
                        Err(_) => None,
                    };
                worker.deliver(Answer { asked, effect })?;
            }
            Some(())
        });
        self.job = Some(job);
        task
    }

    pub fn receive(&mut self, step: Step<Answer>) {
        if let Step::Result(answer) = step {
            self.answers.push(answer);
        }
    }

    pub(super) fn effect(&self, question: &Question, pane: usize, cut_loop: LoopId) -> Option<CutEffect> {
        let asked = Asked::new(question, pane, cut_loop);
        self.answers.iter().find(|answer| answer.asked == asked)?.effect
    }
}
