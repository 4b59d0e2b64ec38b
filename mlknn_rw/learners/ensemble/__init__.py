"""ECC and COCOA."""
