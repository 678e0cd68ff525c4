package memory

// Usage is a snapshot of a Budget.
type Usage struct {
	CapacityBytes int64
	ReservedBytes int64 // by accounts, without the cache
	WaitingCount  int   // of accounts
}

// GetUsage returns the budget's current state.
func (b *Budget) GetUsage() Usage {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	usage := Usage{CapacityBytes: b.capacityBytes, ReservedBytes: b.reservedBytes}
	for account := range b.accounts {
		if account.waitingCount > 0 {
			usage.WaitingCount++
		}
	}
	return usage
}
