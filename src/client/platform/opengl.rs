//! Draws with OpenGL, on a machine that has no driver for Vulkan, Metal or DirectX 12.
//!
//! Bevy makes wgpu's instance with no display handle, without which OpenGL cannot draw in a window.
//! So the device is opened here.

use std::sync::Arc;

use bevy::{
    prelude::*,
    render::{
        RenderPlugin,
        renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper},
        settings::RenderCreation,
    },
    tasks::block_on,
    winit::DisplayHandleWrapper,
};
use wgpu::{Backends, DeviceDescriptor, Instance, InstanceDescriptor, Limits};

/// Takes the place of `RenderPlugin`. Like that, it panics if the device cannot be opened.
pub(crate) struct OpenGlPlugin {
    pub synchronous_pipeline_compilation: bool,
}

impl Plugin for OpenGlPlugin {
    fn build(&self, app: &mut App) {
        let mut descriptor = InstanceDescriptor::new_without_display_handle();
        descriptor.backends = Backends::GL;
        if let Some(display) = app.world().get_resource::<DisplayHandleWrapper>() {
            descriptor.display = Some(Box::new(display.0.clone()));
        }
        let instance = Instance::new(descriptor);
        let adapter =
            block_on(instance.request_adapter(&default())).expect("OpenGL cannot use this display");

        // Within WebGL2's limits Bevy leaves out its compute shaders, which OpenGL does not compile.
        let required_limits =
            Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let device_descriptor = DeviceDescriptor { required_limits, ..default() };
        let (device, queue) = block_on(adapter.request_device(&device_descriptor))
            .expect("the OpenGL driver is too old");
        app.add_plugins(RenderPlugin {
            render_creation: RenderCreation::manual(
                device.into(),
                RenderQueue(Arc::new(WgpuWrapper::new(queue))),
                RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
                RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
                RenderInstance(Arc::new(WgpuWrapper::new(instance))),
            ),
            synchronous_pipeline_compilation: self.synchronous_pipeline_compilation,
            ..default()
        });
    }
}
