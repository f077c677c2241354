// The game of the device crates' examples. `pocketlud compile tic-tac-toe` wrote the image.
{
    #[repr(C, align(4))]
    struct Aligned<T: ?Sized>(T);
    static IMAGE: &Aligned<[u8]> = &Aligned(*include_bytes!("tic-tac-toe.img"));
    &IMAGE.0
}
