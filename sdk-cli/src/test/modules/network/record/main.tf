variable "facts" {}

resource "terraform_data" "record" {
  input = var.facts
}

output "facts" {
  value = terraform_data.record.output
}
