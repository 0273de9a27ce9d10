define void @f() {
  retire void
}
