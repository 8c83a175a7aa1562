//! Which formulas rest on which. Each search takes out what it has found, so following a chain of formulas costs no
//! more than its length.

use std::collections::{BTreeSet, HashMap};

use super::tasks::{Place, Task};
use crate::address::{Address, Area};

/// The sheet, the number of halvings left out for rows and for columns, and the block's first cell.
type Block = (usize, (u32, u32), Address);

/// Finds the formulas that read a cell, without trying each.
///
/// Halving the rows again and again gives blocks of 2, 4, 8 … rows, and likewise for columns. Each area is filed
/// under the smallest block that holds it, so a cell has one block of each size to look in. Single cells, which
/// most references are, stand in a sorted list.
#[derive(Default)]
struct Readers {
    of_cells: Vec<(u64, usize)>,
    blocks: HashMap<Block, HashMap<Area, Vec<usize>>>,
    sizes: BTreeSet<(u32, u32)>,
}

fn block(sheet: usize, size: (u32, u32), cell: Address) -> Block {
    (sheet, size, Address { row: cell.row >> size.0, column: cell.column >> size.1 })
}

/// A number for a cell. They rise down each column, then from column to column, then from sheet to sheet.
fn ordinal(sheet: usize, column: u32, row: u32) -> u64 {
    ((sheet as u64) << 40) + (u64::from(column) << 24) + u64::from(row)
}

impl Readers {
    fn new(tasks: &[&Task]) -> Self {
        let mut readers = Self::default();
        let differing_bits = |a: u32, b: u32| u32::BITS - (a ^ b).leading_zeros();
        for (number, task) in tasks.iter().enumerate() {
            for (sheet, area) in task.reads() {
                if area.size() == 1 {
                    readers.of_cells.push((ordinal(sheet, area.left, area.top), number));
                    continue;
                }
                let size = (differing_bits(area.top, area.bottom), differing_bits(area.left, area.right));
                readers.sizes.insert(size);
                let areas = readers.blocks.entry(block(sheet, size, area.first())).or_default();
                areas.entry(area).or_default().push(number);
            }
        }
        readers.of_cells.sort_unstable_by_key(|(cell, _)| *cell);
        readers
    }

    /// Adds the readers of a cell to `found`. An area that has been found once is not found again.
    fn take(&mut self, (sheet, cell): Place, found: &mut Vec<usize>) {
        let wanted = ordinal(sheet, cell.column, cell.row);
        let from_there = &self.of_cells[self.of_cells.partition_point(|(read, _)| *read < wanted)..];
        found.extend(from_there.iter().take_while(|(read, _)| *read == wanted).map(|(_, reader)| *reader));
        for size in &self.sizes {
            let block = block(sheet, *size, cell);
            let Some(areas) = self.blocks.get_mut(&block) else { continue };
            found.extend(areas.extract_if(|area, _| area.contains(cell)).flat_map(|(_, readers)| readers));
            areas.shrink_to(2 * areas.len());
            if areas.is_empty() {
                self.blocks.remove(&block);
            }
        }
    }
}

/// Which of `tasks` read one of `cells`, directly or through each other, or are themselves one that `is_first`.
pub fn dependents(tasks: &[&Task], cells: &[Place], is_first: impl Fn(usize) -> bool) -> Vec<bool> {
    let mut waiting = Vec::from_iter((0..tasks.len()).filter(|number| is_first(*number)));
    let mut reached = vec![false; tasks.len()];
    if waiting.is_empty() && cells.is_empty() {
        return reached;
    }
    let mut readers = Readers::new(tasks);
    cells.iter().for_each(|cell| readers.take(*cell, &mut waiting));
    while let Some(number) = waiting.pop() {
        if !std::mem::replace(&mut reached[number], true) {
            for address in tasks[number].area.addresses() {
                readers.take((tasks[number].sheet, address), &mut waiting);
            }
        }
    }
    reached
}

/// Those of `candidates` that one of `tasks` reads, directly or through other candidates.
pub fn precedents<'t>(tasks: &[&'t Task], candidates: &[&'t Task]) -> Vec<&'t Task> {
    let mut cells = Vec::new();
    for (number, task) in candidates.iter().enumerate() {
        cells.extend(task.area.addresses().map(|cell| (ordinal(task.sheet, cell.column, cell.row), number)));
    }
    cells.sort_unstable_by_key(|(cell, _)| *cell);
    // Each place in `cells` points to itself until it is taken, and then on to a later one.
    let mut next = Vec::from_iter(0..=cells.len());
    let untaken_from = |next: &mut [usize], mut place: usize| {
        while next[place] != place {
            next[place] = next[next[place]];
            place = next[place];
        }
        place
    };
    let (mut is_read, mut waiting) = (vec![false; candidates.len()], tasks.to_vec());
    while let Some(task) = waiting.pop().filter(|_| !cells.is_empty()) {
        for (sheet, area) in task.reads() {
            let mut column = area.left;
            while column <= area.right {
                let (top, bottom) = (ordinal(sheet, column, area.top), ordinal(sheet, column, area.bottom));
                let mut place = untaken_from(&mut next, cells.partition_point(|(cell, _)| *cell < top));
                while let Some(&(_, number)) = cells.get(place).filter(|(cell, _)| *cell <= bottom) {
                    if !std::mem::replace(&mut is_read[number], true) {
                        waiting.push(candidates[number]);
                    }
                    next[place] = place + 1;
                    place = untaken_from(&mut next, place);
                }
                // On to the next column that has a candidate.
                let Some((cell, _)) = cells.get(place).filter(|(cell, _)| cell >> 40 == sheet as u64) else {
                    break;
                };
                column = u32::from((cell >> 24) as u16).max(column + 1);
            }
        }
    }
    candidates.iter().zip(is_read).filter(|(_, is_read)| *is_read).map(|(task, _)| *task).collect()
}
