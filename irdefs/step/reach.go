package step

// Reach finds the statements that no run gets to. For each body that has some,
// it calls dead with the body and the index of the first; dead may cut it there.
func (f *Func) Reach(dead func(body *[]Stmt, from int)) {
	exited := make([]bool, f.LastLabel+1)
	var completes func(body *[]Stmt) bool
	completes = func(body *[]Stmt) bool {
		for i := range *body {
			s := &(*body)[i]
			goesOn := !s.Leaves()
			switch s.Kind {
			case Exit:
				exited[s.Region.Label] = true
			case If:
				yes, no := completes(&s.Region.Body), completes(&s.Region.Else)
				goesOn = yes || no || exited[s.Region.Label]
			case Loop, Block:
				goesOn = completes(&s.Region.Body) && s.Kind == Block || exited[s.Region.Label]
			}
			if !goesOn {
				if i+1 < len(*body) {
					dead(body, i+1)
				}
				return false
			}
		}
		return true
	}
	completes(&f.Body)
}
