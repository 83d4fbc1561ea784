//! Games as people see them: the story (`text`, `move_list`, `diagram`) and the viewer's page
//! (`draw`, `study`).
//!
//! A study is made of `lines`. Some come from the `runs` of moves in a `comment`, each played from a `place`.

mod comment;
mod diagram;
mod draw;
mod lines;
mod move_list;
mod place;
mod runs;
mod study;
mod text;
