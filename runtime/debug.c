// Puts gdb.py where gdb looks for scripts. The 4 says that Python text follows, after a line with its name.
__asm__(".pushsection .debug_gdb_scripts, \"MS\", %progbits, 1\n"
        ".byte 4\n"
        ".ascii \"ndc-printers\\n\"\n"
        ".incbin \"gdb.py\"\n"
        ".byte 0\n"
        ".popsection\n");
