//! Where in a level's file each of its parts was written, for messages.

use super::Layout;

/// Byte offsets, one for each block, object and waypoint of a [`Layout`].
#[derive(Debug, Clone, Default)]
pub(super) struct Spans {
    pub blocks: Vec<usize>,
    pub objects: Vec<usize>,
    pub route: Vec<usize>,
}

impl Layout {
    /// Notes that all the parts added since the last call were written at `offset`.
    pub(super) fn written_at(&mut self, offset: usize) {
        self.spans.blocks.resize(self.blocks.len(), offset);
        self.spans.objects.resize(self.objects.len(), offset);
        self.spans.route.resize(self.route.len(), offset);
    }
}
