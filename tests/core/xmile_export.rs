//! Models written as XMILE.
