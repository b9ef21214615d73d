//! Assignments, and the folders of work that a class hands in.
