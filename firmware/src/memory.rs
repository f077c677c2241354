//! Dividing the application's one block of memory.

use bytemuck::Pod;

/// Splits `len` items off the start of `memory`, whatever they hold.
pub fn take<'a, T: Pod>(memory: &mut &'a mut [u32], len: usize) -> Option<&'a mut [T]> {
    let bytes = len.checked_mul(size_of::<T>())?;
    let words = memory.split_off_mut(..bytes.div_ceil(4))?;
    bytemuck::try_cast_slice_mut(&mut bytemuck::cast_slice_mut::<_, u8>(words)[..bytes]).ok()
}

/// Splits off as much of `memory` as `items` need, and copies them there.
pub fn collect<'a, T: Pod>(
    memory: &mut &'a mut [u32],
    items: impl Iterator<Item = T> + Clone,
) -> Option<&'a mut [T]> {
    let places = take(memory, items.clone().count())?;
    places.iter_mut().zip(items).for_each(|(place, item)| *place = item);
    Some(places)
}
