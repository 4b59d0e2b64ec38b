name: dask
address: null # of a scheduler; by default a cluster of n_jobs workers starts on this machine
timeout: 30 # seconds to wait for the scheduler, and for its first worker
