@ second __FILE__ __LINE__
