//! Lessons as web pages.
