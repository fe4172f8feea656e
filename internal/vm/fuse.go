package vm

func fuse(code []instr) {}
