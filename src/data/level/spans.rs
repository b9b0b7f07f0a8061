//! Source spans: where in a level's file each part was written, for error messages.

use super::Layout;

/// Byte offsets, one for each block, object, joint and waypoint of a [`Layout`].
#[derive(Debug, Clone, Default)]
pub(super) struct Spans {
    pub blocks: Vec<usize>,
    pub objects: Vec<usize>,
    pub joints: Vec<usize>,
    pub route: Vec<usize>,
}

impl Layout {
    /// Records that all the parts added since the last call were written at `offset`.
    pub(super) fn record_span(&mut self, offset: usize) {
        self.spans.blocks.resize(self.blocks.len(), offset);
        self.spans.objects.resize(self.objects.len(), offset);
        self.spans.joints.resize(self.joints.len(), offset);
        self.spans.route.resize(self.route.len(), offset);
    }
}
