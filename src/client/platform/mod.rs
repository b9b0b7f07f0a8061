//! What depends on the desktop: the graphics adapter, the window, and the system's fonts.

pub(crate) mod adapter;
pub(crate) mod display;
pub(crate) mod opengl;
pub(crate) mod system_fonts;
pub(crate) mod window;
