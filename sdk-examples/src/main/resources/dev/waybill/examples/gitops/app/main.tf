variable "subnet" {
  type = string
}

variable "join_token" {
  type      = string
  sensitive = true
}

resource "terraform_data" "server" {
  input            = cidrhost(var.subnet, 10)
  triggers_replace = var.join_token
}

output "address" {
  value = terraform_data.server.output
}
