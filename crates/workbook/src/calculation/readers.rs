//! Finding the formulas that read a cell, without trying each.
//!
//! Halving the rows again and again gives blocks of 2, 4, 8 … rows, and likewise for columns. Each
//! area is filed under the smallest block that holds it, so a cell has one block of each size to look
//! in. What has been found is taken out, so following a chain of formulas costs no more than its length.

use std::collections::{BTreeSet, HashMap};

use crate::address::{Address, Area};

/// The sheet, the number of halvings left out for rows and for columns, and the block's first cell.
type Block = (usize, (u32, u32), Address);

#[derive(Default)]
pub struct Readers {
    blocks: HashMap<Block, HashMap<Area, Vec<usize>>>,
    sizes: BTreeSet<(u32, u32)>,
}

fn block(sheet: usize, size: (u32, u32), cell: Address) -> Block {
    (sheet, size, Address { row: cell.row >> size.0, column: cell.column >> size.1 })
}

impl Readers {
    pub fn add(&mut self, sheet: usize, area: Area, reader: usize) {
        let differing_bits = |a: u32, b: u32| u32::BITS - (a ^ b).leading_zeros();
        let size = (differing_bits(area.top, area.bottom), differing_bits(area.left, area.right));
        self.sizes.insert(size);
        self.blocks
            .entry(block(sheet, size, area.first()))
            .or_default()
            .entry(area)
            .or_default()
            .push(reader);
    }

    /// The readers of a cell. An area that has been found once is not found again.
    pub fn take(&mut self, sheet: usize, cell: Address) -> Vec<usize> {
        let mut found = Vec::new();
        for size in &self.sizes {
            if let Some(areas) = self.blocks.get_mut(&block(sheet, *size, cell)) {
                found
                    .extend(areas.extract_if(|area, _| area.contains(cell)).flat_map(|(_, readers)| readers));
                areas.shrink_to(2 * areas.len());
            }
        }
        found
    }
}
