//! Undoing and redoing, without limit.

#[derive(Debug, Clone)]
pub struct History<T> {
    earlier: Vec<T>,
    now: T,
    /// The next to be redone is the last.
    undone: Vec<T>,
}

impl<T> History<T> {
    pub fn new(now: T) -> History<T> {
        History {
            earlier: Vec::new(),
            now,
            undone: Vec::new(),
        }
    }

    pub fn now(&self) -> &T {
        &self.now
    }

    pub fn push(&mut self, next: T) {
        self.earlier.push(std::mem::replace(&mut self.now, next));
        self.undone.clear();
    }

    /// In place of the last step, so that one undo takes back both.
    pub fn amend(&mut self, next: T) {
        self.now = next;
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.earlier.pop() {
            self.undone.push(std::mem::replace(&mut self.now, earlier));
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.undone.pop() {
            self.earlier.push(std::mem::replace(&mut self.now, later));
        }
    }
}
