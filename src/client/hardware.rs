//! Finds out what the machine can draw with, before Bevy would panic for lack of it.

use std::panic;

use bevy::{prelude::Resource, render::settings::WgpuSettings, tasks::block_on};

use crate::Fault;

/// What does the drawing.
#[derive(Resource, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Adapter {
    Gpu,
    Software,
}

/// The adapter that Bevy is going to pick.
pub fn adapter() -> Result<Adapter, Fault> {
    let settings = WgpuSettings::default();
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.backends = settings.backends.unwrap_or_default();
    descriptor.flags = settings.instance_flags;
    let wanted = wgpu::RequestAdapterOptions {
        power_preference: settings.power_preference,
        ..Default::default()
    };
    match block_on(wgpu::Instance::new(descriptor).request_adapter(&wanted)) {
        Ok(adapter) if adapter.get_info().device_type == wgpu::DeviceType::Cpu => {
            Ok(Adapter::Software)
        }
        Ok(_) => Ok(Adapter::Gpu),
        Err(_) => Err(Fault::new(
            "no graphics adapter",
            "install a Vulkan driver (mesa-vulkan-drivers draws without a GPU), or use `carom sim`",
        )),
    }
}

/// Runs `open`, which connects to the display. Bevy has no other way to refuse than to panic.
pub fn with_display<T>(open: impl FnOnce() -> T) -> Result<T, Fault> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let opened = panic::catch_unwind(panic::AssertUnwindSafe(open));
    panic::set_hook(usual_hook);
    opened.map_err(|_| {
        Fault::new(
            "no display",
            "start the game from a desktop (on Linux, check DISPLAY or WAYLAND_DISPLAY, and that `scripts/play` has \
             installed the X11 libraries), or use `carom sim` or `carom shot`, which need none",
        )
    })
}
