int offset(signed char byte) { return byte * 100; }
