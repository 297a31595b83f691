package tree

// Storage returns 0 for a span of Source, and 1 for one of Extra.
func (s Span) Storage() uint32 { return s.Off / inExtra }

// Start returns where the span starts in its storage.
func (s Span) Start() uint32 { return s.Off % inExtra }
