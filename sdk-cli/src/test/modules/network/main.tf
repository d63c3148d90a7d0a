variable "cidr_block" {
  type        = string
  description = "The range, such as \"10.0.0.0/16\". */ Größe, 網路, \\u000a"
}

variable "subnets" {
  type = map(object({
    size   = number
    public = optional(bool, false)
    routes = optional(list(object({ to = string, metric = optional(number, 100) })), [])
  }))
}

variable "dns" {
  type    = object({ zone = string, ttl = optional(number, 300), comment = optional(string) })
  default = { zone = "internal" }
}

variable "class" {
  type    = string
  default = null
}

variable "api_key" {
  type      = string
  sensitive = true
  default   = "hunter2"
}

module "record" {
  source = "./record"
  facts  = { range = var.cidr_block, subnets = var.subnets, dns = var.dns, class = var.class }
}

output "facts" {
  value = module.record.facts
}

output "key" {
  value     = var.api_key
  sensitive = true
}
