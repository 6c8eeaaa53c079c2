meta:
	id: tabs
